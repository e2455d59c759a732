"""Who did what: MARC's relator codes and the words written for them, which MODS and Dublin Core use too."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bibsite import limits, names
from bibsite.names import Credit, Name, organisations
from bibsite.text.fold import words

# A role, and the codes and words for it besides its name.
_WRITTEN = {
    "author": """aut, cre, creator, dis, dissertant, joint author, co author, coauthor, main author, first author,
        last author, corresponding author, collaboration author, verfasser, verfasserin, verf, autor, autorin, auteur,
        inv, inventor, spk, speaker, prg, programmer, cmp, composer, art, artist, ctg, cartographer, primary""",
    "editor": """edt, ed, eds, edc, editors, joint editor, joint ed, editor of compilation, com, comp, compiler, hrsg,
        hg, herausgeber, herausgeberin, editeur, editeur scientifique, red, redactor""",
    "translator": "trl, tr, trans, transl, ubers, ubersetzer, ubersetzerin, traducteur, trad",
    "supervisor": """ths, dgs, dir, advisor, adviser, thesis advisor, degree supervisor, betreuer, betreuerin,
        akademischer betreuer, akademische betreuerin, promotor, directeur de these""",
    "container author": "bookauthor, book author",
    "reviewed author": "reviewedauthor",
    "illustrator": "ill, illus, illustratorin",
    "photographer": "pht",
    "reviewer": "rev, gutachter, gutachterin, referee",
    "committee member": "dgc, degree committee member, committeemember",
    "author of introduction": "aui, win, wpr, writer of introduction, writer of preface, writer of foreword",
    "contributor": "ctb, oth, other, mitwirkender, mitwirkende",
    "contact person": "prc",
    "data collector": "col",
    "data curator": "cur",
    "data manager": "dtm",
    "director": "drt",
    "distributor": "dst",
    "honoree": "hnr",
    "host institution": "his",
    "interviewee": "ive",
    "interviewer": "ivr",
    "issuing body": "isb",
    "narrator": "nrt",
    "organiser": "orm, organizer",
    "performer": "prf",
    "producer": "pro",
    "project leader": "pdr, rth",
    "project member": "rtm",
    "researcher": "res",
    "sponsor": "spn",
    "university": "dgg, degree grantor, degree granting institution, grad verleihende institution",
    "funder": "fnd",
    "publisher": "pbl, verlag",
    "owner": "own, fmo, former owner, dnr, donor, prt, printer, bsl, bookseller, bnd, binder, cph, copyright holder",
}
_ROLES = {" ".join(words(word)): role for role, written in _WRITTEN.items() for word in (role, *written.split(","))}
_NO_PART_IN_THE_WORK = ("owner", "publisher", "funder", "university")


class Credits(NamedTuple):
    authors: tuple[Credit, ...]
    editors: tuple[Credit, ...]
    translators: tuple[Credit, ...]
    contributors: tuple[Credit, ...]

    def by_role(self) -> dict[str, list[Credit]]:
        return {role: list(credits) for role, credits in self._asdict().items()}


def named(written: Iterable[str]) -> list[str]:
    """The roles that codes, their URIs or words name. Words that are not known stand for themselves."""
    bare = (term.rpartition("/")[2] if "://" in term else term for term in written)
    parts = (part for term in bare for part in re.split(r"[,/&]| and ", term))
    terms = [term for part in parts if (term := " ".join(words(part)))]
    known = [_ROLES[term] for term in terms if term in _ROLES]
    return list(dict.fromkeys(known or [term if len(term) > 3 else "contributor" for term in terms]))


def of_term(written: str) -> str:
    """The role that one term of a format names: DataCite's "ContactPerson" is "contact person"."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", written).lower()
    return _ROLES.get(spaced, spaced or "contributor")


def sort(credited: Iterable[tuple[Credit, list[str]]]) -> Credits:
    """Each credit under its roles. Somebody may be both author and editor, but is a contributor only otherwise."""
    lists: dict[str, list[Credit]] = {"author": [], "editor": [], "translator": []}
    others = []
    for credit, roles in credited:
        main = [role for role in roles if role in lists]
        for role in main:
            lists[role].append(credit)
            limits.check_authors(len(lists[role]))
        if not main and roles and roles[0] not in _NO_PART_IN_THE_WORK:
            others.append(names.detailed(credit, role=roles[0]))
    named_already = {_identity(credit) for credits in lists.values() for credit in credits}
    contributors = [credit for credit in others if _identity(credit) not in named_already]
    return Credits(*map(tuple, (*lists.values(), contributors)))


def _identity(credit: Credit) -> Name | str:
    return organisations.key(credit.name.family) if credit.name.organisation else credit.name


def in_statement(surname: str, statement: str) -> str:
    """The role that a title page gives somebody ("by Ida Voss ; edited by Otis Brandt"), if it names them."""
    for part in statement.casefold().split(";"):
        if found := re.search(rf"(?<!\w){re.escape(surname.casefold())}(?!\w)", part):
            before = list(_PHRASES.finditer(part, 0, found.start()))
            phrase = _leading(before, part) if before else _AFTER_NAMES.search(part, found.end())
            return (phrase.lastgroup or "author") if phrase else "author"
    return ""


def opens_with_editors(statement: str) -> bool:
    first = statement.casefold().partition(";")[0]
    found = _PHRASES.search(first)
    return bool(found and found.lastgroup == "editor" and found.start() < 3) or bool(_AFTER_NAMES.search(first))


def _leading(phrases: list[re.Match[str]], part: str) -> re.Match[str]:
    """The phrase that governs the next name. In "edited and with an introduction by", that is the first."""
    last = len(phrases) - 1
    while last and not re.search(r"\b(?:by|von|par)\b|;", part[phrases[last - 1].end() : phrases[last].start()]):
        last -= 1
    return phrases[last]


_PHRASES = re.compile(
    r"\b(?:(?P<editor>edit(?:ed|ors?)\b|eds?\.|compiled|hrsg|hg\.|herausgegeben|[eé]dit[eé]|sous la dir"
    r"|a cura di|red\.)"
    r"|(?P<translator>translat|transl?\.|tr\.|[uü]bers|aus dem |deutsch von|tradu|vertaald)"
    r"|(?P<illustrator>illustrat|ill\.|drawings|photographs)"
    r"|(?P<contributor>foreword|preface|introduction|afterword|with (?:an? |contrib)|vorwort|nachwort|mitarb))"
)
_AFTER_NAMES = re.compile(r"[,(\[] ?(?:general |volume )?(?P<editor>editors?|eds?|hrsg|hg)\b\.?[)\]]?\W*$")
