"""Each export, read back, gives the same works."""

import random

import pytest
from msgspec import structs

import support
from bibsite.cite import bibtex, csl, ris
from bibsite.identifiers import Identifier
from bibsite.model import Record
from bibsite.problems import Place
from bibsite.readers.tidy import doubts
from bibsite.text import KEEP_CASE, Text
from cite.specimens import AWKWARD_WORDS, KINDS, awkward

WRITERS = {
    "bibtex": lambda works: "\n".join(bibtex.entry(work, abstract=True, custom=True) for work in works),
    "ris": lambda works: "\n".join(ris.entry(work, abstract=True, custom=True) for work in works),
    "csl-json": lambda works: "".join(csl.array(csl.item(work, abstract=True, custom=True) for work in works)),
}
FIELDS = (
    "key type genre title authors more_authors editors translators issued status container_title container_short "
    "series series_number volume issue pages number edition version publisher publisher_place event_title event_place "
    "original_date abstract note keywords language identifiers isbns issns url".split()
)
# RIS has no tags for these, and its readers take N1 for a private note.
LOST = {"ris": {"note", "original_date"}}


def described(work, form):
    return {field: plainly(getattr(work, field)) for field in FIELDS if field not in LOST.get(form, ())}


def plainly(value):
    """BibTeX adds case protection, and RIS has none. The order of identifiers means nothing."""
    if isinstance(value, Text):
        return value.source.replace(KEEP_CASE.open, "").replace(KEEP_CASE.close, "")
    return sorted(value) if value and isinstance(value, tuple) and isinstance(value[0], Identifier) else value


def as_record(work):
    return Record(place=Place("saved.txt", 1), format="", **{field: getattr(work, field) for field in FIELDS})


def read_back(works, form):
    records, problems = support.read(WRITERS[form](works).encode())
    # A title that really holds "\emph{x}" is doubted wherever it comes from. Exporting must add nothing to that.
    doubted = [doubt for work in works for doubt in doubts.damage(as_record(work))]
    assert [(p.kind, p.field) for p in problems] == [(d.kind, d.field) for d in doubted]
    assert len(records) == len(works)
    return [structs.replace(record, type=record.type or "document") for record in records]


def as_ris_keeps_it(work):
    """RIS has one type for all that is in a journal, one tag for a place, and a status only in place of a year."""
    if work.type == "paper-conference" and not work.container_title:  # nor can it tell a meeting from its proceedings
        work = structs.replace(work, container_title=work.event_title, event_title="", publisher_place=work.event_place)
    return structs.replace(
        work,
        type="article-journal" if work.type == "review-book" else work.type,
        event_place="" if work.publisher_place else work.event_place,
        status="" if work.issued else work.status,
    )


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_work_comes_back(kind, form):
    (record,) = read_back([KINDS[kind]], form)
    assert described(record, form) == described(as_ris_keeps_it(KINDS[kind]) if form == "ris" else KINDS[kind], form)


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize("seed", range(4))
def test_works_with_awkward_text_come_back(seed, form):
    chance = random.Random(seed)
    # Outside BibTeX, what is plainly LaTeX is read as LaTeX, since those formats have no way to escape it.
    words = [word for word in AWKWARD_WORDS if form == "bibtex" or not (word.startswith("\\") and "{" in word)]
    works = [awkward(chance, f"work{number}", words) for number in range(60)]
    for work, record in zip(works, read_back(works, form), strict=True):
        assert described(record, form) == described(work, form)


@pytest.mark.parametrize("form", [form for form in WRITERS if form != "bibtex"])
def test_a_literal_command_is_exported_as_it_is(form):
    work = structs.replace(next(iter(KINDS.values())), title=Text(r"On \emph{x}"))
    assert r"On \emph{x}" in WRITERS[form]([work]).replace("\\\\", "\\")
