import os
import re
import subprocess
import sys
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bylines import profile, resolve, work, works
from support import REPOSITORY


def leads_to(slug, persons):
    return {person.slug for person in persons if slug == person.slug or slug in person.former_slugs}


def test_the_scheme_is_fixed_for_good():
    bylines = "Zoé Möwe; Tilde de Marn; O'Reed, J.-P.; Ida Voss #A; Ida Voss #B; Y. Wang; Y. Wang; 王, 小明; Con; Index"
    (found,), _ = resolve(works(bylines))
    assert [credit.person for credit in found.authors] == (
        "zoe-mowe tilde-de-marn j-p-oreed ida-voss-81c13f ida-voss-d0d2e5 y-wang-249bf7 y-wang-f5e337 "
        "wangxiaoming con-x index-x"
    ).split()


GROWTH = {
    "a fuller name": (["I. Voss"], ["I. Voss", "Ida Voss"]),
    "a fuller name in a second record": (["I. Voss"], ["Ida Voss / I. Voss"]),
    "a changed name": (["Ida Voss #A"], ["Ida Voss #A", "Ida Quill #A", "Ida Quill #A"]),
    "a namesake": (["Ida Voss #A"], ["Ida Voss #A", "Ida Voss #B"]),
    "a third namesake": (["Ida Voss #A", "Ida Voss #B"], ["Ida Voss #A", "Ida Voss #B", "Ida Voss #C"]),
    "a namesake's fuller name": (["Ida Voss #A", "Ida Voss #B"], ["Ida Voss #A", "Ida Voss #B", "Ida K. Voss #B"]),
    "a namesake's iD": (["Ida Voss #r:1", "Ida Voss #r:2"], ["Ida Voss #r:1 #A", "Ida Voss #r:2"]),
    "namesakes turn out to be one": (["Ida Voss #r:1", "Ida Voss #r:2"], ["Ida Voss #r:1 #A", "Ida Voss #r:2 #A"]),
    "an unknown is identified": (
        ["Ida Voss", "Ida Voss #A", "Ida Voss #B"],
        ["Ida Voss #B", "Ida Voss #A", "Ida Voss #B"],
    ),
    "an initial becomes ambiguous": (["I. Voss"], ["I. Voss", "Ida Voss", "Ivo Voss"]),
    "an initial is divided": (
        ["I. Voss; Al Reed", "I. Voss"],
        ["I. Voss; Al Reed", "I. Voss", "Ida Voss; Al Reed", "Ivo Voss"],
    ),
    "and then decided": (
        ["I. Voss; Al Reed", "I. Voss", "Ida Voss; Al Reed", "Ivo Voss"],
        ["I. Voss; Al Reed", "Ida Voss / I. Voss", "Ida Voss; Al Reed", "Ivo Voss"],
    ),
    "namesakes on one list get their names": (["Y. Wang; Y. Wang"], ["Yan Wang / Y. Wang; Yu Wang / Y. Wang"]),
    "a name that sounds the same": (["王, 小明"], ["王, 小明", "汪, 小明"]),
}


@pytest.mark.parametrize(("before", "after"), GROWTH.values(), ids=list(GROWTH))
def test_an_address_keeps_leading_to_its_credits(before, after):
    old, _ = resolve(works(*before))
    new, persons = resolve(works(*after))
    for was, now in zip(old, new, strict=False):
        for old_credit, credit in zip(was.authors, now.authors, strict=True):
            assert credit.person in leads_to(old_credit.person, persons)


def test_a_member_keeps_the_plain_address_beside_a_namesake():
    found = works("Ida Voss #A", "Ida Voss #B")
    old, _ = resolve(found)
    new, persons = resolve(found, profile("name: Ida Voss\norcid: A"))
    assert [w.authors[0].person for w in new] == ["ida-voss", old[1].authors[0].person]
    assert leads_to(old[0].authors[0].person, persons) == {"ida-voss"}


def test_the_usual_person_has_no_former_address():
    _, persons = resolve(works("Ida Voss #A; Zoé Möwe", "Ida Voss; Zoe Mowe", "Ida Voss #A #r:1"))
    assert [(person.slug, person.former_slugs) for person in persons] == [("zoe-mowe", ()), ("ida-voss", ())]


SPELLINGS = [
    *("Ida Voss", "Ida Voß", "I. Voss", "Ida K. Voss", "Ida L. Voss", "I. K. Voss", "Ivo Voss", "Voss", "Ida Quill"),
    *(
        "Alex Reed",
        "Alexander Reed",
        "A. Reed",
        "Otis Brandt",
        "O. Brandt",
        "Ida Voss / I. Voss",
        "王, 小明",
        "汪, 小明",
    ),
]
CREDITS = st.builds(
    str.__add__, st.sampled_from(SPELLINGS), st.sampled_from([*[""] * 8, " #A", " #B", " #r:1", " #r:2"])
)
BYLINES = st.lists(st.lists(CREDITS, min_size=1, max_size=4).map(";".join), min_size=1, max_size=7)
FRONT_MATTER = st.sampled_from(["", "\norcid: A", "\nnames: [I. Voss, Ida Quill]", "\nnot_works: w0"])
PROFILES = st.lists(FRONT_MATTER.map(lambda more: profile(f"name: Ida Voss{more}")), max_size=1)
MANY = settings(max_examples=80)


@MANY
@given(BYLINES, PROFILES)
def test_every_credit_has_a_person_and_every_name_in_a_list_its_own(bylines, profiles):
    found, persons = resolve(works(*bylines), *profiles)
    slugs = [person.slug for person in persons]
    assert len(set(slugs)) == len(slugs)
    assert {c.person for w in found for c in w.authors} | {p.slug for p in persons if p.profile} == set(slugs)
    assert all(
        len({c.person for c in w.authors}) >= len({(c.name, c.orcid, c.ids, c.spellings) for c in w.authors})
        for w in found
    )
    former = {slug for person in persons for slug in person.former_slugs}
    assert former.isdisjoint(slugs)
    assert all(re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", slug) for slug in (*slugs, *former))


@MANY
@given(BYLINES, PROFILES)
@example(["I. Voss; Ida Voss / I. Voss; I. K. Voss", "Ida Voß; Ida Voss", "I. K. Voss; I. Voss"], [])
def test_the_order_of_works_decides_nothing(bylines, profiles):
    found = works(*bylines)
    in_order, persons = resolve(found, *profiles)
    shuffled, same_persons = resolve(found[::-1], *profiles)
    assert (set(shuffled), same_persons) == (set(in_order), persons)


@MANY
@given(BYLINES, BYLINES, PROFILES)
def test_no_plain_address_is_lost_whatever_is_added(bylines, more, profiles):
    _, before = resolve(works(*bylines), *profiles)
    _, after = resolve(works(*bylines, *more), *profiles)
    published = {re.sub("-[0-9a-f]{6}$", "", person.slug) for person in before}
    assert [slug for slug in published if not leads_to(slug, after)] == []


# Real people, each with the ways in which records credit them.
WORLD = [
    ["Ida Voss", "I. Voss", "Ida K. Voss", "Ida Voss #A", "I. Voss #A", "Ida Voss #r:1", "Ida Quill #A"],
    ["Ida Voss", "I. Voss", "Ida Voss #B", "Ida Voss #r:2", "Ida Voss #B #r:2"],
    ["Ivo Voss", "I. Voss", "Ivo Voss / I. Voss"],
    ["Alex Reed", "Alexander Reed", "A. Reed"],
    ["Otis Brandt", "O. Brandt"],
]


def test_no_address_is_lost_as_a_bibliography_grows():
    for seed in range(150):
        random = Random(seed)
        bylines = [";".join(map(random.choice, random.sample(WORLD, random.randint(1, 3)))) for _ in range(8)]
        published = set()
        for count in range(1, len(bylines) + 1):
            _, persons = resolve(works(*bylines[:count]))
            assert [slug for slug in published if not leads_to(slug, persons)] == [], bylines[:count]
            published.update(person.slug for person in persons)


def test_the_hash_seed_decides_nothing():
    spellings = [*SPELLINGS, "Ida-Kay Voss", "Ida Kay Voss", "Kay Voss", "de Voss, Ida", "Devoss, Ida", "Kay Voss, Ida"]
    random = Random(0)
    libraries = [[";".join(random.sample(spellings, 2)) for _ in range(6)] for _ in range(150)]
    script = f"from bylines import *\nfor bylines in {libraries!a}: print(ascii(resolve(works(*bylines))))"

    def result(seed):
        options = {"cwd": REPOSITORY / "tests", "env": os.environ | {"PYTHONHASHSEED": seed}}
        return subprocess.check_output([sys.executable, "-"], input=script.encode(), **options).splitlines()

    assert result("1") == result("2")


@given(st.lists(st.text(max_size=80).filter(lambda text: not set(text) & set("#;/")), max_size=4))
def test_any_name_gets_a_safe_address(texts):
    _, persons = resolve([work("a", ";".join(texts))])
    assert all(re.fullmatch("[a-z0-9][a-z0-9-]{0,79}", person.slug) for person in persons)
