"""What a web page does to a reference's lines, undone before it is divided."""

import re
from itertools import pairwise

from bibsite.commands.importing.references import bylines, cues
from bibsite.commands.importing.references.vocabulary import YEAR

# "FEN 2020" or "Best Paper" above a reference. Only a number on the next line shows the latter.
_BADGE = re.compile(r"(?:.{1,20}\n){1,4}(?=\[\d+\])|\w*[A-Z][\w&-]*[A-Z]\w*(?:[ '’]+\d+)?\n")
_RUNNING_NUMBER = re.compile(rf"(?<=^{YEAR}) [·•|] \d+(?=\n)")
_DOT = re.compile(r"(?<![A-Za-z]\d) [·•] ")  # and not the one in a formula


def badge_last(text: str) -> str:
    """It may name the venue or the year. A line above names alone is rather a title."""
    badge = _BADGE.match(text)
    if not badge or bylines.is_only_names(text[badge.end() :].partition("\n")[0]):
        return text
    return f"{text[badge.end() :]}\n{badge[0]}"


def without_dots(text: str) -> str:
    """A raised dot parts names as a comma does, and all else as a line's end does."""
    pieces = _DOT.split(_RUNNING_NUMBER.sub("", text))
    parted = [pieces[0]]
    for before, after in pairwise(pieces):
        neighbours = (before.rpartition("\n")[2], after.partition("\n")[0])
        are_names = all(bylines.is_only_names(one) and not cues.names_a_source(one) for one in neighbours)
        parted += [", " if are_names else "\n", after]
    return "".join(parted)


def names_line_first(text: str) -> str:
    """After the title, the source may stand above the names."""
    source, *later = text.split("\n")
    has_names = later and bylines.is_line_of_names(later[0]) and not cues.names_a_source(later[0])
    if has_names and cues.points(source) == cues.CERTAIN:
        return "\n".join((later[0], source, *later[1:]))
    return text
