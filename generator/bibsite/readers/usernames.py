"""Hugo Blox credits a member by the name of their profile's folder, most often `admin`."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from bibsite import problems
from bibsite.model import Profile, Record
from bibsite.names import Credit, Name
from bibsite.problems import Report

_PROFILE = re.compile(r"(?:^|/)(?:authors?|people)/([^/]+)/_index\.md$", re.I)
_PLACEHOLDERS = ("admin", "me")


def of_file(file: str) -> str:
    """Empty for any file but such a profile."""
    found = _PROFILE.search(file)
    return found[1].lower() if found else ""


def resolved(records: Sequence[Record], profiles: Sequence[Profile], report: Report) -> Iterator[Record]:
    """The records, with their people's names in place of user names. A profile's `names` may list one too."""
    people = {_key(name): profile.name for profile in profiles for name in profile.names if not name.given}
    people |= {username: profile.name for profile in profiles if (username := of_file(profile.place.file))}

    def named(credit: Credit) -> Credit:
        name = people.get(_key(credit.name))
        return structs.replace(credit, name=name) if name else credit

    for record in records:
        if record.format == "hugo-blox" or (people and record.place.file.endswith("/cite.bib")):
            record = structs.replace(record, authors=tuple(map(named, record.authors)))
            for username in (key for credit in record.authors if (key := _key(credit.name)) in _PLACEHOLDERS):
                advice = f"copy its folder from `authors/`, or add `names: [{username}]` to your profile in people/"
                message = f"the author {username!r} stands for the site's owner; {advice}"
                report(problems.doubt("placeholder-author", record.place, message))
        yield record


def _key(name: Name) -> str:
    return "-".join(str(name).lower().split())
