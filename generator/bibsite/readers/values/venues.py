"""What kind of work appears in a venue, for the formats that give no type."""

import re

from bibsite import preprints

_MEETING = re.compile(r"\b(?:conference|conf\.|workshop|symposium|congress|annual meeting)", re.I)
_JOURNAL = re.compile(r"\b(?:journal|transactions|letters|annals|quarterly|review|academy|society)\b", re.I)


def type_by_venue(venue: str, *, has_volume: bool = False) -> str:
    """A type as front matter names it, or nothing."""
    if preprints.server(venue):
        return "preprint"
    if _MEETING.search(venue):
        return "paper-conference"
    if venue and (has_volume or _JOURNAL.search(venue)):
        return "article-journal"
    return "paper-conference" if venue.lower().startswith("proceedings") else ""
