import pytest
from msgspec.structs import replace

from bibsite import people
from bylines import ORCIDS, credit, first_authors, profile, resolve, work, works

# The bylines of some works, and a letter for each work's first author.
CASES = {
    "accents and transliterations": (["Zoé Möwe", "Zoe Mowe", "MOEWE, ZOE"], "aaa"),
    "initials and middle names": (["Otis Brandt", "O. Brandt", "Otis K. Brandt", "Otis Kay Brandt"], "aaaa"),
    "particles": (["Tilde de Marn", "DeMarn, Tilde", "Demarn, Tilde", "T. Marn"], "aaaa"),
    "hyphens": (["Xiao-Ming Wang", "Xiaoming Wang", "Xiao Ming Wang", "X.-M. Wang"], "aaaa"),
    "where the family name starts": (["Olmedo Varela, Rosa", "Rosa Olmedo Varela", "Olmedo-Varela, R."], "aaa"),
    "an initial that fits two": (["Ida Voss", "Ivo Voss", "I. Voss", "Voss, I"], "abcc"),
    "co-authors decide each credit": (
        ["Ida Voss; Otis Brandt", "Ivo Voss; Sue Quill", "I. Voss; O. Brandt", "I. Voss; S. Quill", "I. Voss"],
        "ababc",
    ),
    "a co-author of both decides nothing": (["Ida Voss; Al Reed", "Ivo Voss; Al Reed", "I. Voss; Al Reed"], "abc"),
    "conflicting middle names": (["Ida K. Voss", "Ida L. Voss", "Ida Voss", "I. K. Voss"], "abca"),
    "initials that conflict with each other": (["Ida Voss", "I. K. Voss", "I. L. Voss"], "abc"),
    "a beginning alone": (["Alex Voss", "Alexander Voss"], "ab"),
    "a beginning with a co-author": (["Alex Voss; Al Reed", "Alexander Voss; Al Reed", "A. Voss"], "aaa"),
    "a beginning of two names": (["Alex Voss; Al Reed", "Alexander Voss; Al Reed", "Alexandra Voss; Al Reed"], "abc"),
    "a second family name with a co-author": (["Rosa Olmedo; Al Reed", "Olmedo Varela, Rosa; Al Reed"], "aa"),
    "a slip with a co-author": (["Otis Brandt; Al Reed", "Otis Brand; Al Reed"], "aa"),
    "similar names in one lab": (["Jian Wang; Al Reed", "Jianfeng Wang; Al Reed", "Jian Feng; Al Reed"], "abc"),
    "a very common name needs co-authors": (["Yang Liu; Al Reed", "Yang Janet Liu; Al Reed", "Yang Liu"], "aab"),
    "a bare family name needs co-authors": (["Voss; Al Reed", "Ida Voss; Al Reed", "Voss"], "aab"),
    "a hyphen in one spelling binds all": (["Jean-Paul Quill", "Jean Paul Quill", "Jean Quill"], "aab"),
    "a typo is no rival": (["Wolfgang Marn", "Wolfgang Marn", "Wolfang Marn", "W. Marn"], "aaba"),
    "a typo with a co-author": (["Matthias Marn; Al Reed", "Matthais Marn; Al Reed"], "aa"),
    "another ending is a rival": (["Mariana Marn", "Mariana Marn", "Marina Marn", "M. Marn"], "aabc"),
    "a name typed twice is no rival": (["Ida Voss; Ida Voss", "I. Voss", "Ida Voss"], "aaa"),
    "father and son": (["Otis Brandt Jr.", "Otis Brandt Sr."], "ab"),
    "names on one list": (["I. Voss; Ida Voss", "Ida Voss"], "ab"),
    "characters say more than their sound": (["王, 小明", "汪, 小明", "王小明"], "aba"),
    "an organisation": (["The Pond Society", "Pond Society", "Moss Trust", "Trust, M."], "aabc"),
    "iDs split and join": (["Ida Voss #A", "Ida Voss #B", "Ida Quill #A", "Ida Quill"], "abaa"),
    "a name with one iD": (["Ida Voss #A", "Ida Voss", "I. Voss"], "aaa"),
    "a name with two iDs": (["Ida Voss #A; Al Reed", "Ida Voss #B", "Ida Voss", "Ida Voss; Al Reed"], "abca"),
    "a fuller name that fits two iDs": (["Ida Voss #A", "Ida Voss #B", "Ida K. Voss"], "abc"),
    "an iD on initials does not join their other bearer": (["Ida Voss #A", "I. Voss #A", "Ivo Voss"], "aab"),
    "repository ids": (["Ida Voss #P:(X)1", "Ida Voss #P:(X)2", "Ida Quill #P:(X)1"], "aba"),
    "ids of different issuers": (["Ida Voss #P:(X)1", "Ida Voss #dblp:12/34", "Ida Voss 0002", "Ida Voss #A"], "aaaa"),
    "homonym numbers": (["Ida Voss 0001", "Ida Voss 0002", "Voss 0001, Ida"], "aba"),
    "ORCID outranks a repository": (["Ida Voss #A #r:1", "Ida Voss #A #r:2", "Ida Voss #B #r:1"], "aab"),
    "a placeholder joins nobody": (["Ida Voss #P:(X)0", "Otis Brandt #P:(X)0"], "ab"),
    "a placeholder splits nobody": (["Ida Voss #P:(X)0", "Ida Voss #P:(X)7"], "aa"),
    "an id on strangers is a placeholder": (
        ["Ida Voss #r:9", "Al Reed #r:9", "Sue Quill #r:9", "Al Reed #r:1"],
        "abcb",
    ),
    "an iD copied to every author": (["Otis Brandt #A; Ida Voss #A", "Ida Voss #A", "Otis Brandt #B"], "aba"),
    "an iD that slid to a co-author": (["Ida Voss #A", "Al Reed", "I. Voss #A", "Al Reed #A; Ida Voss"], "abab"),
    "nobody has such an iD more often": (["Ida Voss #A; Al Reed", "Al Reed #A; Ida Voss", "Ida Voss #B"], "aba"),
    "another record of the work knows the fuller name": (["I. Voss / Ida Voss", "Ida Voss", "Ivo Voss"], "aab"),
    "a shorter spelling in another record joins nobody": (["Ida Voss / I. Voss", "Ivo Voss", "I. Voss"], "abc"),
}


@pytest.mark.parametrize(("bylines", "expected"), CASES.values(), ids=list(CASES))
def test_who_is_one_person(bylines, expected):
    assert first_authors(works(*bylines)) == expected


PROFILES = {
    "any spellings": ("name: Ida Quill\nnames: [Ida Voss]", ["Ida Voss", "Ida Quill", "I. Voss"], "aaa"),
    "an ambiguous initial": ("name: Ida Voss\nnames: [I. Voss]", ["Ida Voss", "Ivo Voss", "I. Voss"], "aba"),
    "but not one known to be another's": (
        "name: Ida Voss\nnames: [I. Voss]",
        ["Ida Voss", "Ivo Voss #B", "I. Voss #B", "I. Voss / Ivo Voss", "I. Voss"],
        "abbba",
    ),
    "an iD finds any name": ("name: Ida Voss\norcid: A", ["Ida Voss", "Ida Quill #A", "Ida Voss #B"], "aab"),
    "two iDs under two names": ("name: Ida Quill\nnames: [Ida Voss]", ["Ida Voss #A", "Ida Quill #B"], "aa"),
    "two iDs under one name": ("name: Ida Voss", ["Ida Voss #A", "Ida Voss #B", "Ida Voss"], "abc"),
    "a claim": ("name: Ida Voss\nworks: [w2]", ["Ida Voss", "Ivo Voss", "I. Voss; Al Reed", "I. Voss"], "abac"),
    "a claim under another name": ("name: Ida Voss\nworks: [w1]", ["Ida Voss", "Ida Quill; Al Reed"], "aa"),
    "a claim against an iD": ("name: Ida Voss\norcid: A\nworks: w1", ["Ida Voss", "Ida Voss #B", "Ida Voss #B"], "aab"),
    "disowned works": ("name: Ida Voss\nnot_works: [w1, w2]", ["Ida Voss", "Ida Voss", "Ida Voss", "I. Voss"], "abba"),
    "disowned despite the iD": ("name: Ida Voss\norcid: A\nnot_works: w1", ["Ida Voss #A", "Ida Voss #A"], "ab"),
    "disowning is for one work": ("name: Ida Voss\nnot_works: w1", ["Ida Voss", "Ida K. Voss", "Ida K. Voss"], "aba"),
    "a disowned credit may be a namesake's": ("name: Ida Voss\nnot_works: w1", ["Ivo Voss", "I. Voss"], "aa"),
    "two spellings on one list": (
        "name: Ida Voss\nnames: [I. Voss]",
        ["I. Voss; Ida Voss", "I. Voss", "Ida Voss"],
        "abb",
    ),
}


@pytest.mark.parametrize(("front_matter", "bylines", "expected"), PROFILES.values(), ids=list(PROFILES))
def test_the_owners_word(front_matter, bylines, expected):
    assert first_authors(works(*bylines), profile(front_matter)) == expected


def test_two_members_with_one_name_are_told_apart_by_their_claims_and_co_authors():
    one, other = (
        profile("name: Ida Voss\nworks: w0", "people/a.md"),
        profile("name: Ida Voss\nworks: w1", "people/b.md"),
    )
    assert first_authors(works("Ida Voss; Al Reed", "Ida Voss", "Ida Voss; Al Reed", "Ida Voss"), one, other) == "abac"


def test_a_member_sets_the_name_and_needs_no_works():
    member, newcomer = profile("name: Ida Voss\norcid: A"), profile("name: Otis Brandt", "people/otis.md")
    _, (otis, ida) = resolve(works("Ida K. Voss", "Ida K. Voss"), member, newcomer)
    assert (ida.slug, str(ida.name), ida.orcid, ida.profile) == ("ida-voss", "Ida Voss", ORCIDS["A"], member)
    assert [str(name) for name in ida.spellings] == ["Ida K. Voss"]
    assert (otis.slug, otis.profile) == ("otis-brandt", newcomer)


def test_an_outsiders_profile_joins_names_but_makes_no_member():
    _, (ida,) = resolve(works("Ida Voss", "Ida Quill"), profile("name: Ida Quill\nnames: Ida Voss\nmember: false"))
    assert (ida.slug, ida.profile) == ("ida-quill", None)


@pytest.mark.parametrize(
    ("front_matter", "kind"),
    [
        ("works: w9", "no-such-work"),
        ("not_works: 10.5555/none", "no-such-work"),
        ("works: w0", "unclear-claim"),
    ],
)
def test_a_profile_that_cannot_be_followed_is_reported(front_matter, kind):
    problems = []
    people.resolve(works("Otis Brandt; Al Reed"), [profile(f"name: Ida Voss\n{front_matter}")], problems.append)
    assert [(p.severity, p.kind, p.place.file) for p in problems] == [("warning", kind, "people/member.md")]


def test_two_profiles_with_one_orcid_are_reported():
    problems = []
    profiles = [profile("name: Ida Voss\norcid: A", f"people/{name}.md") for name in "ab"]
    people.resolve([], profiles, problems.append)
    assert [(problem.kind, problem.place.file) for problem in problems] == [("repeated-profile", "people/b.md")]


SHOWN = {
    "written out": (["I. Voss", "I. Voss", "Ida Voss"], "Ida Voss"),
    "the commonest": (["Ida Voss", "Ida Voss", "Ida Karin Voss"], "Ida Voss"),
    "with its accents": (["Zoe Mowe", "Zoe Moewe", "Zoé Möwe"], "Zoé Möwe"),
}


@pytest.mark.parametrize(("bylines", "expected"), SHOWN.values(), ids=list(SHOWN))
def test_the_name_that_is_shown(bylines, expected):
    _, (person,) = resolve(works(*bylines))
    assert str(person.name) == expected


def test_the_newest_name_and_affiliation_come_first():
    def at(found, place):
        return replace(found, authors=(replace(found.authors[0], affiliations=(place,)),))

    found = [
        at(work("c", "Ida Quill #A", 2022), "Leeds"),
        at(work("b", "Ida Voss #A"), "Kiel"),
        work("a", "Ida Voss #A"),
    ]
    _, (person,) = resolve(found)
    assert (str(person.name), person.affiliations) == ("Ida Quill", ("Leeds", "Kiel"))


def test_one_person_may_have_every_role_in_one_work():
    ida = (credit("I. Voss"),)
    (found,), (person,) = resolve([work("a", "Ida Voss", editors=ida, translators=ida, contributors=ida)])
    assert [c.person for c in found.editors + found.translators + found.contributors] == [person.slug] * 3


def test_a_collaborations_namesakes_stay_the_same_people_from_paper_to_paper():
    byline = "Y. Wang; Y. Wang; Y. F. Wang;" + ";".join(f"A. Reed{letter * n}" for letter in "xyz" for n in range(30))
    found, _ = resolve(works(byline, byline, f"{byline}; Ida Voss"))
    assert len({tuple(c.person for c in w.authors[:3]) for w in found}) == 1
    assert len({c.person for c in found[0].authors[:3]}) == 3


def test_people_are_found_by_slug_orcid_or_name():
    _, persons = resolve(works("Ida Voss #A", "Ida Quill #A", "Ivo Voss"))

    def found(written):
        return [person.name.given for person in people.named(persons, written)]

    assert found("ivo-voss") == found("VOSS, IVO") == ["Ivo"]
    assert found(f"https://orcid.org/{ORCIDS['A']}") == found("Ida Quill") == found("ida-quill") == ["Ida"]
    assert found("I. Voss") == ["Ida", "Ivo"]
    assert found("Otis Brandt") == []
