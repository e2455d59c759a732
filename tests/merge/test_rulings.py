import pytest

from merge.folder import by_key, entry, grouped, merged, note, work, works

DOI = "10.5555/reeds"
ARXIV = {"eprint": "2101.99999", "archiveprefix": "arXiv"}
DRAGONFLIES = {"title": "Counting dragonflies by hand", "author": "Quill, Sandrine"}


@pytest.mark.parametrize(
    "name",
    [
        "doi: https://doi.org/10.5555/REEDS",
        "handle: 20.500.99999/7",
        "arxiv: 2101.99999",
        "key: a",
        "key: older",
        "key: voss-2020-reeds-of-the-far-northern-ponds",
        "key: publications/voss-2020-reeds-of-the-far-northern-ponds.html",
    ],
)
def test_a_correction_joins_by_any_name_however_its_title_differs(name):
    source = entry("a", journal="Ponds", doi=DOI, url="https://hdl.handle.net/20.500.99999/7", ids="older", **ARXIV)
    found = work(source, note(name, "title: Something else", body="A note."))
    assert (found.title.plain, found.type, found.body.html) == ("Something else", "article-journal", "<p>A note.</p>")


def test_a_correction_joins_by_a_made_key():
    source = "TY  - JOUR\nAU  - Voss, Ida\nTI  - Reeds\nER  -\n"
    assert work(source, note(f"key: {work(source).key}", "award: Best")).award == "Best"


@pytest.mark.parametrize("lines", [("key: b", "title: Sedges"), ("doi: 10.5555/b", "award: Best"), ("award: Best",)])
def test_a_correction_that_finds_no_work_is_left_out_with_a_warning(lines):
    found, (warning,) = merged(entry("a"), note(*lines))
    assert (found, warning.kind, warning.place.file) == (works(entry("a")), "no-such-work", "1.md")


def test_a_note_with_a_title_and_no_key_can_be_a_work():
    found = work(note("doi: 10.5555/b", "title: Sedges"), note("doi: 10.5555/b", "award: Best"))
    assert (found.title.plain, found.award, found.slug) == ("Sedges", "Best", "sedges")


def test_a_correction_that_finds_two_works_changes_neither():
    found, (warning,) = merged(entry("a"), entry("a", **DRAGONFLIES), note("key: a", "award: Best"))
    assert [each.award for each in found] == ["", ""]
    assert warning.kind == "several-works" and "0.bib:1, 1.bib:1" in warning.message


@pytest.mark.parametrize("narrowing", ["key: b", "title: Counting dragonflies by hand", "distinct_from: [a]"])
def test_a_second_name_narrows_a_shared_doi(narrowing):
    found, _ = merged(
        entry("a", doi=DOI), entry("b", doi=DOI, **DRAGONFLIES), note(f"doi: {DOI}", narrowing, "award: Best")
    )
    assert [by_key(found)[key].award for key in "ab"] == ["", "Best"]


def test_the_owners_doi_replaces_a_pasted_one():
    found = works(entry("a", doi=DOI), entry("b", doi=DOI, **DRAGONFLIES), note("key: b", "doi: 10.5555/b"))
    assert [identifier.value for identifier in by_key(found)["b"].identifiers] == ["10.5555/b"]


def test_the_owners_doi_leads_to_other_records_and_notes():
    files = entry("a", year=2018), note("key: a", f"doi: {DOI}"), note(f"doi: {DOI}", "award: Best")
    assert work(*files).award == "Best"
    assert grouped(works(*files, entry("b", doi=DOI))) == "a b"


def test_a_correction_that_names_two_different_works_joins_neither_to_the_other():
    found, warnings = merged(entry("a"), entry("b", doi=DOI, **DRAGONFLIES), note("key: a", f"doi: {DOI}"))
    assert (grouped(found), warnings[0].kind) == ("a | b", "several-works")


def test_same_as_joins_what_no_rule_would():
    found = work(
        entry("a", doi=DOI), entry("b", doi="10.5555/b", **DRAGONFLIES), note("key: a", "same_as: [10.5555/b]")
    )
    assert {identifier.value for identifier in found.identifiers} == {DOI, "10.5555/b"}


def test_same_as_frees_a_record_that_was_torn():
    files = entry("a", doi=DOI), entry("b", doi="10.5555/b"), entry("c"), note("key: a", "same_as: [b]")
    assert grouped(works(*files)) == "a b c"


@pytest.mark.parametrize(
    "lines",
    [("key: a", "distinct_from: [b]"), (f"doi: {DOI}", "distinct_from: [b]"), ("key: b", f"distinct_from: [{DOI}]")],
)
def test_distinct_from_parts_even_a_shared_doi(lines):
    assert grouped(works(entry("a", doi=DOI), entry("b", doi=DOI), note(*lines))) == "a | b"


def test_distinct_from_holds_through_a_third_record():
    found = by_key(works(entry("a"), entry("b"), entry("c"), note("key: a", "distinct_from: [b]")))
    assert found["a"] != found["b"]


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        (("same_as: [c]",), "no-such-work"),
        (("distinct_from: [c]",), "no-such-work"),
        (("same_as: [b]", "distinct_from: [b]"), "contradiction"),
    ],
)
def test_a_ruling_that_cannot_be_followed_gets_a_warning(lines, kind):
    found, (warning,) = merged(entry("a"), entry("b", **DRAGONFLIES), note("key: a", *lines))
    assert (grouped(found), warning.kind) == ("a | b", kind)


def test_hiding_one_record_hides_the_work():
    assert grouped(works(entry("a"), entry("b"), entry("c", **DRAGONFLIES), note("key: b", "hidden: true"))) == "c"


def test_several_notes_add_up():
    found = work(
        entry("a"), note("key: a", "aliases: [x.html]", body="One."), note("key: a", "aliases: [y.html]", body="Two.")
    )
    assert sorted(found.aliases) == ["x.html", "y.html"]
    assert "One." in found.body.html and "Two." in found.body.html


def test_the_arxiv_number_given_to_a_paper_names_its_preprint():
    found = work(entry("a", journal="Ponds"), note("key: a", "arxiv: 2101.99999"))
    assert (found.type, found.identifiers, found.arxiv) == ("article-journal", (), "2101.99999")


def test_the_owner_can_say_where_a_preprint_came_out():
    found = work(entry("a", "misc", **ARXIV), note("arxiv: 2101.99999", "title: Reeds", "venue: Ponds", f"doi: {DOI}"))
    assert (found.venue, found.doi, found.arxiv) == ("Ponds", DOI, "2101.99999")


def test_a_whole_record_with_a_supplements_doi_is_not_lost():
    whole = note(f"doi: {DOI}", "title: Sedges", "authors: Tilde de Marn")
    found, (warning,) = merged(entry("a", doi=DOI), entry("b", doi=DOI, **DRAGONFLIES), whole)
    assert (len(found), warning.kind) == (3, "shared-identifier")
