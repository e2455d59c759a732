"""Where in a journal a work stands, from a line of text such as "Vol. 7, no. 2 (2020), p. 3-9" or "7(2):3-9"."""

import re
from typing import NamedTuple


class Location(NamedTuple):
    title: str = ""  # what comes before the numbers
    volume: str = ""
    issue: str = ""
    pages: str = ""
    date: str = ""


_THEME = re.compile(r"(?<=\d{4}\)): [^;]*[^\W\d]{3}[^;]*(?=;)")  # OJS: "No. 2 (2020): Special issue 3; 3-9"
_ADDRESS = re.compile(r"(?:doi:? ?)?\S*(?:://|\b10\.\d{4,}/)\S*|[⟨〈〈].*", re.I)
_NUMBER = r"[.:]? ?(\d+[a-z]?(?:[-/]\d+)?|(?-i:[IVXLC]+)\b)"
_RANGE = r"[a-z]{0,2}\d+(?: ?[-–]+ ?[a-z]{0,2}\d+)?"
_VOLUME = re.compile(rf"\b(?:volume|vol|v|band|bd|jahrgang|jg|tome){_NUMBER}", re.I)
_ISSUE = re.compile(rf"\b(?:number|num|núm|no|nr|n°|issue|iss|heft|h|n){_NUMBER}", re.I)
_PAGES = re.compile(rf"\b(?:pages?[.:]?|seiten?[.:]?|pp?\b\.?|s\.) ?({_RANGE})", re.I)
_LAST_PAGES = re.compile(rf"[,;:] ?(?!(?:19|20)\d\d\W*$)({_RANGE})\W*$", re.I)
_DATE = re.compile(r"\(([^()]*\b(?:1[5-9]|20)\d\d\b[^()]*)\)|(?<![\w.:/-])((?:1[5-9]|20)\d\d)(?![\w/-])")
# "7 (2)", "7(2020), 2" and "7:3-9", once any date is gone.
_BARE = re.compile(r"(?<![\w-])(\d{1,4})(?: ?\((\d[\w/-]{0,8})\)| *, *(\d{1,3})(?![\w-]))?(?=[\s,;:.]*$)")


def locate(line: str) -> Location:
    line = rest = " ".join(_ADDRESS.sub("", _THEME.sub("", line[:500])).split())
    start = len(line)

    def take(pattern: re.Pattern[str]) -> tuple[str, ...]:
        """The groups of the last match, which is blanked so that its digits count once."""
        nonlocal rest, start
        for found in reversed(list(pattern.finditer(rest))):
            rest = rest[: found.start()] + " " * len(found[0]) + rest[found.end() :]
            start = min(start, found.start())
            return found.groups("")
        return ("",) * pattern.groups

    (pages,), (volume,), (issue,) = take(_PAGES), take(_VOLUME), take(_ISSUE)
    date = "".join(take(_DATE))
    if not pages and (volume or len(re.findall(r"\d+(?: ?[-–]+ ?\d+)?", rest)) > 1):
        (pages,) = take(_LAST_PAGES)
    if not volume and (pages or issue or date or rest.rstrip(" .").endswith(")")):
        volume, bracketed, listed = take(_BARE)
        issue = issue or bracketed or listed
    title = line[:start].rstrip(" ,;:(")
    return Location(
        title.removesuffix(".") if title.count(".") == 1 else title, volume, issue, pages.replace(" ", ""), date
    )
