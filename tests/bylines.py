"""Works made from nothing but their bylines, for the tests of people and groups."""

from collections import defaultdict

from msgspec.structs import replace

from bibsite import names, people, readers
from bibsite.dates import Date
from bibsite.model import Profile, Source, Work
from bibsite.problems import Place
from support import as_bytes

ORCIDS = {"A": "0000-0002-1825-0097", "B": "0000-0001-5109-3700", "C": "0000-0002-1694-233X"}


def credit(written):
    """ "Ida Voss / I. Voss #A #repo:7": a name, its spellings in other records, then ids. A to C are ORCID iDs."""
    spelt, *ids = (part.strip() for part in written.split("#"))
    name, *spellings = (names.parse(part) for part in spelt.split(" / "))
    orcid = next((ORCIDS[id] for id in ids if id in ORCIDS), "")
    found = names.detailed(name, orcid=orcid, ids=[id for id in ids if id not in ORCIDS])
    return replace(found, spellings=tuple(other.name for other in spellings))


def work(key, byline="", year=2020, file="a.bib", **fields):
    authors = tuple(credit(written) for written in byline.split(";") if written)
    sources = (Source(Place(file), "bibtex", key),)
    return Work(slug=key, key=key, authors=authors, issued=year and Date(year), sources=sources, **fields)


def works(*bylines):
    return [work(f"w{number}", byline) for number, byline in enumerate(bylines)]


def profile(front_matter, file="people/member.md"):
    """Read as the owner would write it; A to C stand for ORCID iDs."""
    for letter, orcid in ORCIDS.items():
        front_matter = front_matter.replace(f"orcid: {letter}", f"orcid: {orcid}")
    text = front_matter if front_matter.startswith("---") else f"---\n{front_matter}\n---\n"
    (found,) = readers.read_bytes(file, as_bytes(text))
    assert isinstance(found, Profile), found
    return found


def resolve(found, *profiles):
    """The works and persons, where nothing is reported."""
    problems = []
    resolved = people.resolve(found, profiles, problems.append)
    assert problems == []
    return resolved


def first_authors(found, *profiles):
    """A letter for each work, the same where the first author is: "aab"."""
    letters = defaultdict(lambda: "abcdefghij"[len(letters)])
    return "".join(letters[resolved.authors[0].person] for resolved in resolve(found, *profiles)[0])
