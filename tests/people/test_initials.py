import pytest

from bibsite import people
from bibsite.people import answered, initials, joining
from bylines import first_authors, profile, resolve, work, works

MEMBER = profile("name: Ida Voss")


def doubts(found, *profiles, given=()):
    linked, persons = answered.resolve(found, profiles, given, pytest.fail)
    return [doubt for doubt in people.doubts(linked, persons, profiles, given) if doubt.kind == initials.KIND]


def test_a_join_carries_its_rule():
    _, (person,) = resolve(works("Ida Voss", "I. Voss", "VOSS, IDA"))
    assert [(str(join.shorter), join.rule) for join in person.joins] == [("I. Voss", joining.ONLY_FIT)]


@pytest.mark.parametrize(
    ("year", "company", "expected"), [(2000, "", "aa"), (1991, "", "ab"), (1991, "; Al Reed", "aa")]
)
def test_initials_a_generation_away_need_a_coauthor(year, company, expected):
    assert first_authors([work("a", "Ida Voss; Al Reed", 2025), work("b", f"I. Voss{company}", year)]) == expected


def test_two_matching_initials_span_a_long_career():
    assert first_authors([work("a", "Ida K. Voss", 2025), work("b", "I. K. Voss", 1980)]) == "aa"


@pytest.mark.parametrize(("name", "count"), [("Ida Voss", 1), ("I. Voss", 2), ("Wei Wang", 2), ("Xiaoming Li", 2)])
def test_only_a_distinctive_name_twice_in_a_list_is_one_person(name, count):
    assert len(resolve(works(f"{name}; {name}"))[1]) == count


def test_a_name_typed_twice_keeps_the_addresses_of_two():
    (person,) = resolve(works("Ida Voss; Ida Voss"))[1]
    assert (person.slug, len(person.former_slugs)) == ("ida-voss", 2)
    (person,) = resolve(works("Ida Voss; Ida Voss", "I. Voss"))[1]
    assert any(slug.startswith("i-voss-") for slug in person.former_slugs)


FAMILY = [f"{given} Voss" for given in ("Al", "Bea", "Cy", "Dora", "Ed")]
CASES = {
    "a member": (works("Ida Voss", "I. Voss"), [MEMBER], "this is a member"),
    "a long gap": ([work("a", "Ida Voss"), work("b", "I. Voss", 2005)], [], "15 years"),
    "a common family name": (works("Ida Voss", "I. Voss", *FAMILY), [], "5 others"),
    "a rare name": (works("Ida Voss", "I. Voss"), [], None),
    "a co-author": (works("Ida Voss; Al Reed", "I. Voss; A. Reed"), [MEMBER], None),
    "a venue": ([work(name, name, container_title="Ponds") for name in ("Ida Voss", "I. Voss")], [MEMBER], None),
    "an iD": (works("Ida Voss #A", "I. Voss #A"), [MEMBER], None),
    "the profile's spelling": (works("Ida Voss", "I. Voss"), [profile("name: Ida Voss\nnames: [I. Voss]")], None),
}


@pytest.mark.parametrize(("found", "profiles", "risk"), CASES.values(), ids=list(CASES))
def test_only_a_risky_guess_is_doubted(found, profiles, risk):
    assert [risk in doubt.reason for doubt in doubts(found, *profiles)] == ([True] if risk else [])


@pytest.mark.parametrize(("choice", "count"), [(0, 2), (1, 1)])
def test_either_answer_settles_it(choice, count):
    found = [work("a", "Ida Voss"), work("b", "I. Voss", 2005)]
    given = [doubts(found)[0].choices[choice].answer]
    linked, persons = answered.resolve(found, (), given, pytest.fail)
    assert len(persons) == count
    assert list(people.doubts(linked, persons, (), given)) == []
