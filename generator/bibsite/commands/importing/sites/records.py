"""The works and people of an old site, without the theme's samples. Their files are copied as they are."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from bibsite import readers
from bibsite.commands.importing.plan import File, LeftOut
from bibsite.commands.importing.sites import samples
from bibsite.commands.importing.sites.contents import Contents, Copy
from bibsite.model import Profile, Record
from bibsite.readers import usernames


class Chosen(NamedTuple):
    files: list[File]
    works: list[Record]
    people: list[Profile]
    left_out: list[LeftOut]


def chosen(contents: Contents) -> Chosen:
    read = {copy: readers.read_bytes(copy.name, copy.content) for copy in contents.copies}
    records = {copy: [item for item in items if isinstance(item, Record)] for copy, items in read.items()}
    profiles = {copy: item for copy, items in read.items() for item in items if isinstance(item, Profile)}
    likely = [profile for profile in profiles.values() if not samples.is_sample_person(profile)]
    unwanted = {copy: samples.sample_works(found, contents.tool, likely) for copy, found in records.items()}
    # A sample's `cite.bib` goes with it.
    folders = {posixpath.dirname(c.name) for c, found in unwanted.items() if found and c.name.endswith("/index.md")}
    unwanted |= {copy: found for copy, found in records.items() if posixpath.dirname(copy.name) in folders}
    places = {record.place for found in unwanted.values() for record in found}
    works = [record for found in records.values() for record in found if record.place not in places]
    credited = {str(credit.name).lower() for work in works for credit in work.authors}
    result = Chosen([], works, [], [])
    for copy in read:
        profile = profiles.get(copy)
        is_author = profile and not credited.isdisjoint((str(profile.name).lower(), usernames.of_file(copy.name)))
        is_sample = profile and not is_author and samples.is_sample_person(profile)
        if is_sample or (records[copy] and len(unwanted[copy]) == len(records[copy])):
            result.left_out.append(LeftOut(copy.source, samples.REASON))
            continue
        result.files.append(File(copy.name, _without(copy, unwanted[copy], records[copy])))
        result.people.extend([profile] if profile else [])
        result.left_out.extend(LeftOut(f"{copy.source} ({r.key})", samples.REASON) for r in unwanted[copy])
    return result


def _without(copy: Copy, unwanted: Sequence[Record], records: Sequence[Record]) -> bytes:
    """An entry's lines reach to the next entry, or in BibTeX to whatever starts with an @."""
    if not unwanted:
        return copy.content
    starts = {record.place.line for record in records}
    cuts = {record.place.line for record in unwanted}
    kept, is_cut = [], False
    for number, line in enumerate(copy.content.splitlines(keepends=True), 1):
        if number in starts or line.lstrip().startswith(b"@"):
            is_cut = number in cuts
        if not is_cut:
            kept.append(line)
    return b"".join(kept)
