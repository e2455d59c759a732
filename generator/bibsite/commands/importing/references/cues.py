"""How much a text opens like the source of a work (a journal, a meeting, a publisher), and not like a title."""

import re
from functools import lru_cache

from bibsite.commands.importing.references import vocabulary as words
from bibsite.commands.importing.references.vocabulary import CAPITAL, MONTH, STATUS, YEAR

CERTAIN = 4  # points

KINDS = (words.THESIS, words.REPORT, words.PRESENTED, words.UNPUBLISHED, words.PATENT)
_VENUES = (words.MEETING, words.PERIODICAL, words.PUBLISHER, words.INSTITUTION)

IN = re.compile(rf"(?:[Ii]n|Published (?:in|at)|[Dd]ans|[Ee]n|Em)(?: ?:| (?=the |\d|[“\"«]|{CAPITAL}))")
NUMBER = re.compile(r"(?i:vols?|volumes?|bd|band|jg|tome|t|pp?|pages?|no|nr|n°|chapter|version|v)\.? ?[\dIVX]+\b")
_NOTE = re.compile(
    rf"""(?i: \d+ (?:st|nd|rd|th|e|ème|ª|\.)? | second | third | fourth | rev(?:ised|\.) )
      (?: ,[\w. ]{{1,30}} )? [ ]? (?i: [eé]d(?:n|ition)? | aufl\w* ) \b   # 2nd ed.
    | \d+ [ ]? (?: pp? | vols ) \b                                       # 368 pp.
    | (?i: (?:edited|translated|revised)[ ](?:by|and) | retrieved[ ]from
      | (?:[eé]ds?|trans|tr|trad|ser|hrsg|hg)\. | traduction | traduit )
    | (?: {CAPITAL}[\w.-]*[ ]+ | and[ ] ){{2,7}} \( (?:[Ee]ds?|trans|Hrsg) \b  # Ida Voss (ed.)
    | (?i: internet | online | data[ ]?set | computer[ ]software ) \]
    | with[ ]{CAPITAL}\. | {STATUS}""",
    re.X,
)
DATE = re.compile(
    rf"""(?: (?:\d\d?\.?[ ])? {MONTH} [ ] (?:\d\d?,[ ])? )? {YEAR} [a-z]? (?=[.,;:)\]]|$)  # 3 April 2020""", re.X
)
UNMISTAKABLE = re.compile(
    r"""(?:In[ ])? Proc(?:\.|eedings)[ ] | In:[ ] | Journal[ ]of[ ] | (?:IEEE|ACM)[ ]Trans | arXiv
    | Ph\.?D\.?[ ][TtDd] | Tech(?:nical|\.)[ ][Rr]ep""",
    re.X,
)
_JOINING = r"of|and|&|the|for|in|on|with|de|et|des|du|la|für|und|zur|der|di|[dl]['’]\w+"
_WORD = rf"(?:(?:e|npj |m)?{CAPITAL}[\w'’&/-]*\.?|{_JOINING})"
_PROPER = rf"(?!(?:{_JOINING})\b){_WORD}(?:[ :]+{_WORD}){{0,11}}"  # Annals of the Reed Soc.
NUMBERED = re.compile(
    rf"""(?-x:{_PROPER}) (?:[ ]\([^()]*\))? [ ,.]+ \(?                 # Reed Letters
    (?: (?! \d{{3,4}}[ ]?[-–/][ ]?\d+[ ]?[:a-z] | {YEAR}[ ]?[-–/][ ]?\d | \d+\.?[ ]J(?:ahr|h) )
        \d (?! -?[DG]\b )                                              # 7, and no 1750-1800, 18. Jahrhundert or 3D
      | (?i:vol|no|n°|pp?|bd|jg|v)\b )""",
    re.X,
)
LAW_REVIEW = re.compile(  # 112 Fen L. Rev. 1201, 1210 (2003)
    rf"(?P<volume>\d{{1,3}})(?: ?\((?P<issue>\d+)\))? (?!(?x:{MONTH}))(?P<venue>{_PROPER}) (?P<pages>\d+)"
    rf"(?:, [\d–-]+)?(?= \({YEAR}\)|[ ,.]*$)"
)
_IMPRINT = re.compile(rf"{_WORD}(?:[ /]{_WORD}){{0,3}}(?:, {_WORD})? ?: {_PROPER} ?(?:[,;.)]|\d|$)")  # Elm, OH: Fen
_ONLY_NAMES = re.compile(rf"(?:{_PROPER}[ ,.:;]+){{1,3}}\(?(?:{YEAR}|$)")
_ANYTHING_NUMBERED = re.compile(r"[^,.;]{3,80}[,.]? \(?(?:\d+ ?[(:,]|(?i:vol|no|n°|pp?)\b)")
_PHRASE = re.compile(r"(?:[^,.;:()\n]|(?<=\b\w)\.|(?<=\b[A-Z][a-z])\.|(?<=Tech)\.)*\.?")


@lru_cache(maxsize=256)  # each layout of a reference asks about the same stretches
def points(text: str) -> int:
    """From -1 for what reads like more of a title, to `CERTAIN`."""
    if is_detail(text) or IN.match(text) or UNMISTAKABLE.match(text) or any(kind.match(text) for kind in KINDS):
        return CERTAIN
    lower = lower_case_words(text)
    if not text[:1].islower() and names_a_source(_phrase(text)):
        return CERTAIN if lower < 2 else 2
    if words.CITY.match(text) or LAW_REVIEW.match(text):
        return CERTAIN
    if _IMPRINT.match(text):
        return 1 if words.COMMON_WORD.search(text.partition(":")[0]) else CERTAIN
    if numbered := NUMBERED.match(text):
        return 1 if re.search(r"[a-z]{7}\. [A-Z]", numbered[0]) else CERTAIN  # or the journal starts a sentence later
    if text[:1].islower():
        return -1
    if _ANYTHING_NUMBERED.match(text):
        return 3
    if _ONLY_NAMES.match(text):
        return 2
    return 1 if lower == 0 else 0 if lower < 3 else -1


def is_source(text: str) -> bool:
    """A stricter test, for a text that stands where a title is expected."""
    if is_detail(text) or UNMISTAKABLE.match(text) or any(kind.match(text) for kind in KINDS[:3]):
        return not re.match(rf"{STATUS} [a-z]", text, re.X)
    phrase = _phrase(text)
    if lower_case_words(text):
        return False
    if words.PERIODICAL.match(phrase) or words.PUBLISHER.search(phrase) or words.CITY.fullmatch(phrase.rstrip(".")):
        return True
    numbered = NUMBERED.match(text)
    if not numbered or len(phrase.split()) > 2:
        return False
    has_sentence = re.search(r"\w{10}\.", numbered[0]) or re.search(r"\w \w+[.,] \w+ [A-Z]", text[:60])
    return not has_sentence


def is_detail(text: str) -> bool:
    """Whether it opens with a date, a labelled number, an edition or an editor."""
    return bool(DATE.match(text) or NUMBER.match(text) or _NOTE.match(text))


def names_a_source(text: str) -> bool:
    return any(cue.search(text) for cue in (*KINDS, *_VENUES))


def lower_case_words(text: str) -> int:
    """In its first phrase. A title has them, and a journal's name seldom."""
    return sum(word.islower() and len(word) > 3 and word not in words.FUNCTION_WORDS for word in _phrase(text).split())


def _phrase(text: str) -> str:
    match = _PHRASE.match(text, 0, 200)
    return match[0] if match else ""
