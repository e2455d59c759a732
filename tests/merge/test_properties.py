"""What holds for any records. They are drawn from few values, so that most collide."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from bibsite import merge, names
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Record, Relation, Ruling
from bibsite.problems import Place
from bibsite.text import Text

TITLE = "Reeds of the far northern ponds"
DOIS = [Identifier("doi", f"10.5555/{n}") for n in (1, 2)]
HANDLE, ARXIV = Identifier("handle", "1111/1"), Identifier("arxiv", "2101.99999")
CHOICES = {
    "format": ["bibtex", "bibtex", "crossref", "csv"],
    "authority": [0, 0, 2, -2],
    "key_cited": ["yes", "no"],
    "key": ["", *"abcdefA"],
    "type": ["", "article-journal", "article-journal", "paper-conference", "article"],
    "title": [Text(t) for t in (*[TITLE] * 4, TITLE.upper(), f"{TITLE}: roots", f"{TITLE}: stems", "Editorial", "")],
    "authors": [names.parse_list(n) for n in ("Voss, Ida", "Voss, Ida", "Voss, I.; Brandt, O.", "Quill, S.")] + [()],
    "issued": [None, Date(2020), Date(2020), Date(2020, 3), Date(2021)],
    "container_title": ["", "Pond Letters", "Pond Lett.", "Lakes"],
    "volume": ["", "", "7", "8"],
    "pages": ["", "", "3-9", "11"],
    "identifiers": [(), (), (), (DOIS[0],), (DOIS[1],), (HANDLE,), (DOIS[0], HANDLE), (ARXIV,)],
    "relations": [(), (), (), (Relation("haspreprint", ARXIV),)],
    "keywords": [(), ("reeds",), ("Reeds", "ponds")],
}
RULINGS = [Ruling("a"), Ruling("a", same_as=("b",)), Ruling("c", distinct_from=("d",)), Ruling("", same_as=("e",))]


def drawn(chance, notes):
    found = [
        Record(place=Place(f"{n}.bib"), **{field: chance.choice(values) for field, values in CHOICES.items()})
        for n in range(chance.randint(1, 9))
    ]
    for n, ruling in enumerate(chance.sample(RULINGS, chance.randint(0, 3)) if notes else ()):
        named = () if ruling.key else (chance.choice(DOIS),)
        title = chance.choice(CHOICES["title"])
        found.append(Record(place=Place(f"{n}.md"), format="markdown", ruling=ruling, identifiers=named, title=title))
    return found


def for_any_records(test):
    return settings(max_examples=200)(given(chance=st.integers(0, 2**32).map(random.Random))(test))


def merged(records):
    return merge.into_works(records, lambda problem: None)


def without_sources(works):
    return [structs.replace(work, sources=()) for work in works]


@for_any_records
def test_neither_order_nor_file_names_matter(chance):
    records = drawn(chance, notes=True)
    shuffled = chance.sample(records, len(records))
    assert merged(shuffled) == merged(records)
    renamed = [structs.replace(record, place=Place(f"{n}.txt")) for n, record in enumerate(shuffled)]
    assert without_sources(merged(renamed)) == without_sources(merged(records))


@for_any_records
def test_a_copy_changes_no_work(chance):
    records = drawn(chance, notes=True)
    copy = structs.replace(chance.choice(records), place=Place("copy.bib"))
    assert without_sources(merged([copy, *records])) == without_sources(merged(records))


@for_any_records
def test_every_record_ends_in_one_work_or_is_a_correction_with_a_warning(chance):
    records, warnings = drawn(chance, notes=True), []
    placed = [source.place for work in merge.into_works(records, warnings.append) for source in work.sources]
    unused = {w.place for w in warnings if w.place.file.endswith(".md") and "not used" in w.message}
    assert sorted([*placed, *unused]) == sorted(record.place for record in records)


@for_any_records
def test_addresses_and_keys_are_unique(chance):
    works = merged(drawn(chance, notes=True))
    slugs = {work.slug for work in works}
    assert len(slugs) == len(works) and slugs.isdisjoint(slug for work in works for slug in work.former_slugs)
    keys = [key.lower() for work in works for key in (work.key, *work.other_keys)]
    assert len(set(keys)) == len(keys)
    listed = {work.slug for work in works if not work.superseded}
    assert all(work.versions[0].slug in listed for work in works if work.superseded)


@for_any_records
def test_an_address_still_leads_to_its_work_after_records_are_added(chance):
    records = drawn(chance, notes=True)
    now = merged(records)
    for work in merged(chance.sample(records, chance.randint(1, len(records)))):
        places = {source.place for source in work.sources}
        heirs = [heir for heir in now if places & {source.place for source in heir.sources}]
        if places <= {source.place for heir in heirs for source in heir.sources}:  # or a note has become ambiguous
            assert {work.slug, *work.former_slugs} <= {s for heir in heirs for s in (heir.slug, *heir.former_slugs)}


@for_any_records
def test_no_work_gets_two_dois_from_descriptions_alone(chance):
    records = [record for record in drawn(chance, notes=False) if len(record.identifiers) < 2]
    assert all(sum(found.scheme == "doi" for found in work.identifiers) <= 1 for work in merged(records))


@for_any_records
def test_doubts_have_places_and_names_that_can_be_pasted(chance):
    records = drawn(chance, notes=True)
    for doubt in merge.doubts(records):
        assert doubt.place in {record.place for record in records}
        assert 'key: ""' not in doubt.fix and '[""]' not in doubt.fix
