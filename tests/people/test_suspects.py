import pytest

from bibsite import people
from bylines import first_authors, profile, resolve, works


def doubts(found, *profiles):
    return list(people.doubts(*resolve(found, *profiles), profiles))


# Bylines, and their first authors once the first doubt's lines have been pasted.
LIKELY = {
    "a short form": (["Alex Voss", "Alexander Voss", "Alexander K. Voss"], "aaa"),
    "an initial": (["Ida Voss", "Ida Voss", "Ivo Voss", "I. Voss"], "aaba"),
    "an initial that is also another's": (
        ["Ida Voss", "Ida Voss", "Ida Voss", "Ivo Voss / I. Voss", "I. Voss"],
        "aaaba",
    ),
    "a namesake with no iD": (["Ida Voss #A", "Ida Voss #A", "Ida Voss #B", "Ida Voss"], "aaba"),
    "a namesake with no id": (["Ida Voss #r:1", "Ida Voss #r:1", "Ida Voss #r:2", "Ida Voss"], "aaba"),
    "two iDs with one co-author": (["Ida Voss #A; Al Reed", "Ida Voss #B; Al Reed"], "aa"),
    "a name that needs quoting": (['O\'Reed-Quill, Rosa "Ro": K', "O'Reed, Rosa"], "aa"),
}


@pytest.mark.parametrize(("bylines", "expected"), LIKELY.values(), ids=list(LIKELY))
def test_the_pasted_profile_joins_the_two_and_nobody_else(bylines, expected):
    found = works(*bylines)
    first, *_ = doubts(found)
    assert (first.severity, first.kind, first.place.file) == ("doubt", "same-person", "a.bib")
    assert first_authors(found) != expected
    assert first_authors(found, profile(first.fix)) == expected
    assert doubts(found, profile(first.fix)) == []


@pytest.mark.parametrize("member", ["true", "false"])
def test_an_existing_profile_gets_lines_that_keep_what_it_had(member):
    found, head = works("Alex Voss", "Alexander Voss", "Alexander Quill"), f"name: Alexander Voss\nmember: {member}\n"
    (only,) = doubts(found, profile(head + "names: [Alexander Quill]"))
    assert "people/member.md" in only.message
    assert first_authors(found, profile(head + only.fix)) == "aaa"


@pytest.mark.parametrize(
    "bylines",
    [
        ["Ida Voss", "Ivo Voss"],
        ["Alex Voss; Alexander Voss"],
        ["Ida Voss #A", "Ida Voss #B"],
        ["Ida Voss", "Ivo Voss", "Ian Voss", "Ines Voss", "I. Voss"],
    ],
)
def test_no_doubt(bylines):
    assert doubts(works(*bylines)) == []


def test_disowning_a_work_settles_the_doubt():
    assert doubts(works("Alexander Voss", "Alex Voss"), profile("name: Alexander Voss\nnot_works: w1")) == []


def test_a_new_profile_is_never_saved_over_another():
    (only,) = doubts(works("Alex Voss", "Alexander Voss"), profile("name: Sasha Quill", "people/alexander-voss.md"))
    assert only.message.endswith("people/alexander-voss-2.md")
