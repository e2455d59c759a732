"""The words that show a name to be an organisation's."""

import re

from bibsite.patterns import lazy

_NEVER_A_SURNAME = frozenset(
    """academy administration agency alliance association collaboration collaborations collaborators college
    commission committee community consortium contributors corporation departamento departement département department
    developers dipartimento federation foundation konsortium gesellschaft government hospital initiative institut
    institute institutes instituto investigators istituto laboratoire laboratories laboratory library ministerium
    ministry ministère museum nations network observatory organisation organization partnership programme project
    research society société stiftung survey team universidad universidade universitat universiteit universitet
    university università universität université академия институт университет""".split()
)
_SELDOM_A_SURNAME = frozenset("bureau council group office".split())
LEGAL_FORMS = frozenset("gmbh inc llc ltd plc".split())
WORDS = _NEVER_A_SURNAME | _SELDOM_A_SURNAME | LEGAL_FORMS

_WORD = lazy(r"\w+")
_PHRASE = lazy(
    r"^(?:the )?(?:(?:inter)?national|european|federal|world) |\b(?:task force|working party)\b"
    r"|\b(?:cent(?:er|re)s?|school|board|panel) (?:for|of|on)\b| (?:company|trust|labs?|cent(?:er|re)|& co\.?)$"
    r"|(?:gesellschaft|gemeinschaft|zentrum|bundesamt)\b|(?:大学|大學|学院|研究所|研究院|委员会|学会|公司)$"
)
_COMMON_NOUN = lazy(
    r"""\w{3}(?:tions?|ments?(?<!clement)(?<!clements)|ology|ics|sity|rity|lity|ional|ental|ical|ungen|schaft)\b
    | \b(?:affairs|america|arts|australia|canada|climate|corp|data|education|energy|engineering|for|für|group|health
    | industry|limited|medicine|natural|of|policy|public|resources|safety|sciences?|services?|social|sons|systems
    | technologies|water)\b""",
    re.I | re.X,
)
_TEAM = lazy(r".* collaboration|the .* (?:consortium|group|investigators|team)", re.I)
_INITIALLED = lazy(r"(?:\w\.[ -]?){1,3}(\w+)|(\w+) \w\.?")


def named_in(written: str) -> bool:
    lower = written.lower()
    if WORDS.isdisjoint(_WORD.findall(lower)):
        return bool(_PHRASE.search(lower))
    person = _INITIALLED.fullmatch(lower)  # "J. Bureau", "Bureau J"
    return not (person and (person[1] or person[2]) in _SELDOM_A_SURNAME)


def has_common_noun(written: str) -> bool:
    """Too weak a sign to make an organisation of a name, but enough not to cut one into people."""
    return bool(_COMMON_NOUN.search(written))


def is_team(written: str) -> bool:
    """Whether this is the kind of organisation that signs a paper beside people."""
    return bool(_TEAM.fullmatch(written))


def key(written: str) -> str:
    """What "The REED collaboration" and "REED" have in common."""
    return " ".join(word for word in _WORD.findall(written.casefold()) if word not in ("the", "collaboration"))


def was_inverted(family: str, given: str) -> bool:
    """What an exporter makes of an organisation that it took for a person: "Collaboration, The ATLAS"."""
    if family.lower() == "group":
        return bool(re.match(r"\w{2,} \w{2}", given))
    return family.lower() in _NEVER_A_SURNAME
