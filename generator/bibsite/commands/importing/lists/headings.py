"""What the headings above a reference say of its year and type."""

import re
from typing import NamedTuple

from bibsite.commands.importing.lists.blocks import Block
from bibsite.commands.importing.references.vocabulary import YEAR

OTHER = "other"  # a section of a CV that lists no works
# The first that fits.
_KINDS = {
    "": r"publi[ck]ation(?:s|en)? (?:and|&)|(?:and|&) publi[ck]ation\w*",
    OTHER: r"""education | employment | experience | positions? | appointments? | teaching
        | courses | awards? | hono(?:u)?rs
        | grants? | funding | fellowships? | scholarships? | services? | memberships? | affiliations | skills | contact
        | supervis\w+ | mentor\w+ | advis\w+ | students | outreach | interests | news | reviewing | reviewer | referees
        | peer[ ]reviews | projects | trials | committees? | jury | interviews | societies
        | activities | training | coursework
        | ausbildung | lehre | werdegang | preise | drittmittel | formation | enseignements?""",
    "poster": r"posters?",
    "talk": r"ponencias | talks? | presentations? | lectures | seminars | vorträge | exposés",
    "chapter": r"chapters? | buchkapitel | buchbeiträge | sammelbänden? | chapitres? | capítulos?",
    "article-journal": r"journals? | zeitschriften\w* | revues? | revistas?",
    "paper-conference": r"""conferences? | proceedings | workshops? | konferenz\w* | tagung\w* | actes | conférences
        | congresos""",
    "preprint": r"pre-?prints? | prépublications?",
    "review-book": r"book[ ]reviews | rezensionen",
    "book": r"books? | monographs? | edited[ ]volumes | bücher | monogra(?:ph|f)ien | livres | ouvrages | libros",
    "thesis": r"thes[ie]s | dissertations? | thèses? | tesis",
    "report": r"reports? | working[ ]papers | berichte | rapports",
    "patent": r"patent[se]? | brevets",
    "software": r"software",
    "dataset": r"data[ ]?sets?",
}
_WORKS = re.compile(
    r"(?i)\b(?:publi[ck]ation\w*|papers|articles|references|bibliograph\w+|works|manuscripts|abstracts|literatur\w*"
    r"|veröffentlichungen|schriften\w*|aufsätze|publicaciones|publicações|pubblicazioni|artículos)\b"
)
_YEARS = re.compile(
    rf"(?i)\W*(?:(?:publications|papers|year)\W+(?:in |of |from )?)?({YEAR})(?: publications| \(\d+\))?\W*"
)
_SPAN = re.compile(
    rf"""\W* (?: (?:before|prior[ ]to|pre|until|up[ ]to|vor|avant) \W+ {YEAR}  # Before 2010
    | {YEAR} (?: \W+ (?:{YEAR}|present) | [ ](?:and|&)[ ]\w+ ) ) \W*            # 2005-2010, 2010 and earlier""",
    re.I | re.X,
)
_SUPERVISED = re.compile(r"(?i)supervis|mentor|advis|students")
_DEGREE = re.compile(r"(?i)\b(?:thes[ie]s|dissertations?|master|bachelor|doctoral|ph\.?d)")
_UNRANKED = 7  # the level of a heading that only looks like one
_MOST_WORDS = 8


class Heading(NamedTuple):
    text: str
    level: int
    about: str  # "year", "kind", "works" or nothing
    year: int | None = None
    kind: str = ""


def heading(block: Block) -> Heading | None:
    """A block that is marked as a heading, or is a short line that names a year or a kind of work."""
    text = " ".join(block.text.split())
    level = block.level or _UNRANKED
    if block.item and text in dict(block.lines[0].links):
        return None  # of a menu, whose "Contact" heads nothing
    if year := _YEARS.fullmatch(text):
        return Heading(text, level, "year", year=int(year[1]))
    if _SPAN.fullmatch(text):
        return Heading(text, level, "year")
    bare = re.sub(r"^\W*(?:\d+|[A-Z]|[IVX]+)[.)] |\(.*\)|[:.]$", "", text)
    is_set_off = block.level or bare.isupper() or text.endswith(":") or text.strip(":") in block.lines[0].bold
    is_short = len(bare.split()) <= _MOST_WORDS * (2 if text.endswith(":") else 1) and len(block.lines) == 1
    if not is_short or (not block.level and re.search(r"\d|[.,] .*[.,]|[“\"]", bare)):
        return None
    kinds = [
        kind for kind, words in _KINDS.items() if re.search(rf"\b(?:{words})\b", bare, re.I | re.X if kind else re.I)
    ]
    names_works = bool(_WORKS.search(bare))
    if names_works:
        kinds = [kind for kind in kinds if kind != OTHER]
    if not is_set_off and (block.item or len(bare.split()) > (5 if names_works else 3)):
        return None
    if kinds:
        is_mixed = {"article-journal", "paper-conference"} <= set(kinds) or re.search(r"(?i)books (?:and|&)", bare)
        return Heading(text, level, "kind", kind="" if is_mixed else kinds[0])
    if names_works:
        return Heading(text, level, "works")
    return Heading(text, level, "") if is_set_off and not block.item else None


class Outline:
    """The headings that are in force."""

    def __init__(self) -> None:
        self._open: list[Heading] = []

    def enter(self, new: Heading) -> None:
        """Among headings of one rank, a year ends a year and a kind a kind, with all that came after it."""
        if _DEGREE.search(new.text) and self.section and _SUPERVISED.search(self.section.text):
            return  # these are the students'
        self._open = [old for old in self._open if old.level <= new.level]
        for at, old in enumerate(self._open):
            ends_other = old.kind == OTHER and new.about != "year"
            is_alike = (old.about == "year") == (new.about == "year")
            if old.level == new.level and ((is_alike and (old.about != "works" or new.about != "kind")) or ends_other):
                del self._open[at:]
                break
        self._open.append(new)

    @property
    def year(self) -> int | None:
        return next((old.year for old in reversed(self._open) if old.about == "year"), None)

    @property
    def section(self) -> Heading | None:
        return next((old for old in reversed(self._open) if old.about in ("kind", "works")), None)
