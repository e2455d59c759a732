import tomllib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bibsite import groups
from bibsite.config import Config
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Essay, Grant, Prose, Unit, Version
from bibsite.problems import Place
from bylines import profile, resolve, work


def settings(toml):
    return msgspec.convert(tomllib.loads(toml), Config)


def assign(works, toml="", profiles=(), essays=(), reported=()):
    problems = []
    assigned = groups.assign(*resolve(works, *profiles), essays, settings(toml), problems.append)
    assert [problem.kind for problem in problems] == list(reported)
    return assigned


def contents(works, toml="", **more):
    """{group's name: the keys of its works, in one string}."""
    works, found = assign(works, toml, **more)
    return {group.name: "".join(w.key for w in works if group.slug in w.groups) for group in found}


def carrying(*mentions):
    part = "grants" if isinstance(mentions[0], Grant) else "units"
    return [work(key, **{part: (mention,)}) for key, mention in zip("abcdefg", mentions, strict=False)]


def test_works_with_no_groups_are_left_as_they_are():
    works = (work("a", keywords=("reeds",), collections=("Ponds",)),)
    assert assign(works) == (works, ())


# Mentions on the works a, b, c..., and the works of each group that they make.
MATCHES = {
    "an id joins names": ([Grant("Reeds", id="G:1"), Grant("Reed beds", id="G:1")], ["ab"]),
    "ids part namesakes": ([Grant("Reeds", id="G:1"), Grant("Reeds", id="G:2"), Grant("Reeds")], ["a", "b", "c"]),
    "ids outrank a programme's number": ([Grant("A", number="P4", id="G:1"), Grant("B", "", "P4", "G:2")], ["a", "b"]),
    "ids of two issuers": ([Grant("Reeds", id="G:(EU)1"), Grant("Reeds", id="https://example.org/1")], ["ab"]),
    "a placeholder id": ([Grant("Reeds", id="G:(X)0"), Grant("Sedges", id="G:(X)0")], ["a", "b"]),
    "a name finds its one id": ([Grant("Reeds", id="G:1"), Grant("REEDS.")], ["ab"]),
    "a number joins names": ([Grant("Reeds", "Pond Fund", "PF 12/3"), Grant("", "", "PF-12/3")], ["ab"]),
    "a funder's acronym": ([Grant("", "NPF", "12"), Grant("", "National Pond Fund", "12")], ["ab"]),
    "two funders": ([Grant("", "NPF", "12"), Grant("", "Moss Trust", "12"), Grant(number="12")], ["a", "b", "c"]),
    "a distinctive number": ([Grant("", "NPF", "PF-02-11231"), Grant("", "Office of Reeds", "PF0211231")], ["ab"]),
    "two funders, one name and number": ([Grant("Reeds", "EU", "12"), Grant("Reeds", "Horizon", "12")], ["ab"]),
    "numbers part namesakes": ([Grant("Starting grant", number="1"), Grant("Starting grant", number="2")], ["a", "b"]),
    "a funder alone is no grant": ([Grant(funder="Moss Trust"), Grant(funder="Moss Trust", number="n/a")], []),
    "a unit's id": ([Unit("Pond Center", id="I:1"), Unit("Pond Centre", id="I:1")], ["ab"]),
    "a unit's short name": ([Unit("Pond Centre", "PC", "I:1"), Unit("PC"), Unit("pond centre")], ["abc"]),
    "one short name for two": ([Unit("Pond Centre", "PC"), Unit("Peat Campus", "PC"), Unit("PC")], ["a", "b", "c"]),
}


@pytest.mark.parametrize(("mentions", "expected"), MATCHES.values(), ids=list(MATCHES))
def test_units_and_grants_need_no_settings(mentions, expected):
    works, found = assign(carrying(*mentions))
    assert sorted("".join(w.key for w in works if group.slug in w.groups) for group in found) == expected
    assert len({group.slug for group in found}) == len(found)
    assert all(w.grants or w.units for w in works)


def test_a_grant_gets_one_spelling_on_every_work():
    both = work("b", grants=(Grant("REEDS", number="12"), Grant(funder="Moss Trust", number="12")))
    works, _ = assign([work("a", grants=(Grant("Reeds", number="12"),)), both])
    assert [w.grants for w in works] == [(Grant("Reeds", "Moss Trust", "12"),)] * 2


def test_addresses_last():
    def slugs(*mentions, toml=""):
        return [(group.slug, *group.former_slugs) for group in assign(carrying(*mentions), toml)[1]]

    centre, toml = Unit("Pond Centre", id="I:1"), '[rename]\nunits."I:1" = "Ponds"'
    assert slugs(centre) == [("units-pond-centre",)]
    assert slugs(centre, Unit("Pond Centre", "PC")) == [("units-pc", "units-pond-centre")]
    assert slugs(Grant("", "Pond " * 20, "12")) == [("grants-pond-pond-pond-pond-pond-pond-12",)]
    assert slugs(centre, toml=toml) == [("units-ponds", "units-pond-centre")]
    assert slugs(centre, toml='[[groups]]\nname = "Departments"\nfrom = "units"') == [("units-pond-centre",)]
    assert [former for _, former in slugs(centre, Unit("Pond Centre", id="I:2"))] == ["units-pond-centre"] * 2


RENAMES = {
    "by name": ('"reeds" = "Reed beds"', {"Reed beds": "a", "Rushes": "c", "Sedges": "b"}),
    "join by id": ('"G:1" = "Sedges"', {"Rushes": "c", "Sedges": "ab"}),
    "join to a number": ('"Reeds" = "22"', {"Rushes": "c", "Sedges": "ab"}),
    "two under a new name": ('"11" = "Marsh"\n"Rushes" = "Marsh"', {"Marsh": "ac", "Sedges": "b"}),
    "a chain": ('"Reeds" = "Sedges"\n"Sedges" = "Marsh"', {"Marsh": "ab", "Rushes": "c"}),
    "hide": ('"G:1" = false\n"Rushes" = ""', {"Sedges": "b"}),
}


@pytest.mark.parametrize(("entries", "expected"), RENAMES.values(), ids=list(RENAMES))
def test_renaming_grants(entries, expected):
    works = carrying(Grant("Reeds", number="11", id="G:1"), Grant("Sedges", number="22"), Grant("Rushes"))
    assert contents(works, f"[rename.grants]\n{entries}") == expected
    assert {grant.name for w in assign(works, f"[rename.grants]\n{entries}")[0] for grant in w.grants} == set(expected)


def test_renaming_keywords_and_venues():
    toml = """
        [rename]
        keywords.reed = "Reeds"
        keywords.to-read = false
        keywords.C = "C language"
        venues."Pond Lett" = "Pond Letters"
        venues.Reeds = false
    """
    works = [
        work("a", keywords=("REED", "To read", "Reeds", "C++"), container_title="Pond Lett.", event_title="Pond Days"),
        work("b", container_title="Reeds", container_short="R."),
    ]
    (a, b), _ = assign(works, toml, reported=["unused-rename"])
    assert (a.keywords, a.container_title, a.event_title) == (("Reeds", "C++"), "Pond Letters", "Pond Days")
    assert (b.container_title, b.container_short) == ("", "")


WORKS = [
    work("a", file="teams/wet/reeds/a.bib", collections=("Topics/Plants/Reeds", "To read"), custom=(("Team", "X, Y"),)),
    work("b", file="teams/wet/b.bib", collections=("Topics/plants",), custom=(("team", "x > Sub; A, B"),)),
    work("c", file="c.bib", collections=("Topics",), keywords=("Plants > Reeds", "C", "C++")),
]
ORIGINS = {
    'from = "folders"': {"teams": "ab", "wet": "ab", "reeds": "a"},
    'from = "folders"\nunder = "teams/"': {"wet": "ab", "reeds": "a"},
    'from = "collections"\nunder = "topics"': {"Plants": "ab", "Reeds": "a"},
    'from = "keywords"': {"C": "c", "C++": "c", "Plants": "c", "Reeds": "c"},
    'field = "team"': {"A, B": "b", "X": "ab", "Sub": "b", "Y": "a"},
}


@pytest.mark.parametrize(("origin", "expected"), ORIGINS.items())
def test_groups_from_the_records_come_parent_first(origin, expected):
    assert list(contents(WORKS, f'[[groups]]\nname = "Teams"\n{origin}').items()) == list(expected.items())


def test_a_grouping_that_finds_nothing_is_reported():
    assert contents(WORKS, '[[groups]]\nname = "Teams"\nfield = "taem"', reported=["empty-grouping"]) == {}


def test_lists_of_works_and_members_nest():
    toml = """
        [[groups]]
        name = "Projects"
        list = [
            {name = "Reeds", parent = "Plants", works = ["doi:10.5555/A", "b"]},
            {name = "Sedges", parent = "Plants", members = ["Voss, I."]},
            {name = "Planned"},
        ]
    """
    works = [work("a", identifiers=(Identifier("doi", "10.5555/a"),)), work("b"), work("c", "Ida Voss"), work("d")]
    assert contents(works, toml) == {"Planned": "", "Plants": "abc", "Reeds": "ab", "Sedges": "c"}
    _, (_, plants, reeds, _) = assign(works, toml)
    assert (reeds.slug, reeds.parent, reeds.grouping_name) == ("projects-reeds", plants.slug, "Projects")


def test_a_list_adds_to_a_unit():
    toml = '[[groups]]\nname = "Departments"\nfrom = "units"\nlist = [{name = "PC", parent = "Faculty", works = ["b"]}]'
    assert contents([*carrying(Unit("Pond Centre", "PC")), work("b")], toml) == {"Faculty": "ab", "Pond Centre": "ab"}


@pytest.mark.parametrize(
    ("listed", "kind"),
    [
        ('{name = "A", works = ["z"]}', "no-such-work"),
        ('{name = "A", members = ["Otis Brandt"]}', "no-such-person"),
        ('{name = "A", members = ["I. Voss"]}', "unclear-person"),
        ('{name = "A", parent = "B"}, {name = "B", parent = "A"}', "bad-parent"),
    ],
)
def test_a_list_that_cannot_be_followed_is_reported(listed, kind):
    works = [work("a", "Ida Voss; Ivo Voss")]
    assert contents(works, f'[[groups]]\nname = "Teams"\nlist = [{listed}]', reported=[kind])["A"] == ""


@pytest.mark.parametrize(
    "toml",
    ['[[groups]]\nname = "A"', '[[groups]]\nname = "A"\nfrom = "units"\nunder = "x"', "rename.units.a = true"],
)
def test_senseless_settings_are_refused(toml):
    with pytest.raises(msgspec.ValidationError):
        settings(toml)


def test_introductions():
    def essay(name, group):
        return Essay(place=Place(f"pages/{name}.md"), slug=name, title=name, body=Prose(name), group=group)

    works = [work("a", units=(Unit("Pond Centre", "PC"), Unit("Reeds")), grants=(Grant("Reeds"),))]
    essays = [essay("a", "pc"), essay("b", "Pond Centre"), essay("c", "Reeds"), essay("d", "grants/Reeds")]
    reported = ["repeated-introduction", "unclear-group", "no-such-group"]
    _, found = assign(works, essays=[*essays, essay("e", "Pond Center"), essay("f", "")], reported=reported)
    assert {g.slug: g.introduction.html for g in found} == {"units-pc": "a", "units-reeds": "", "grants-reeds": "d"}


IDA = profile("name: Ida Voss\nfrom: 2018-06\nuntil: 2020")
OTIS = profile("name: Otis Brandt\nfrom: 2022", "people/otis.md")
TENURE = "[members]\nwithin_tenure = true\n"


@pytest.mark.parametrize(
    ("byline", "issued", "outside"),
    [
        ("Ida Voss", Date(2017), True),
        ("Ida Voss", Date(2018, 5, 31), True),
        ("Ida Voss", Date(2018), False),
        ("Ida Voss", Date(2020, 12, 31), False),
        ("Ida Voss; Otis Brandt", Date(2021), True),
        ("Ida Voss; Otis Brandt", Date(2030), False),
        ("Ida Voss", None, False),
        ("Al Reed", Date(2001), False),
    ],
)
def test_tenure(byline, issued, outside):
    works = [msgspec.structs.replace(work("a", byline), issued=issued)]
    assert assign(works, TENURE, [IDA, OTIS])[0][0].outside_tenure == outside
    assert not assign(works, "", [IDA, OTIS])[0][0].outside_tenure


def test_a_paper_stays_listed_while_its_preprint_is_within_tenure():
    paper = work("a", "Ida Voss", 2021, versions=(Version("b", "preprint"),))
    preprint = work("b", "Ida Voss", 2020, versions=(Version("a", "published"),), superseded=True)
    assert [w.outside_tenure for w in assign([paper, preprint], TENURE, [IDA])[0]] == [False, False]


def test_a_paper_is_in_the_groups_of_its_preprint():
    paper = work("a", versions=(Version("b", "preprint"),))
    preprint = work("b", versions=(Version("a", "published"),), superseded=True, custom=(("project", "Reeds"),))
    assert contents([paper, preprint], '[[groups]]\nname = "Projects"\nfield = "project"') == {"Reeds": "ab"}


def test_a_merged_work_is_in_the_groups_of_all_its_records():
    merged = work("a", custom=(("project", "Reeds"),), other_custom=(("project", "Sedges"),))
    assert contents([merged], '[[groups]]\nname = "Projects"\nfield = "project"') == {"Reeds": "a", "Sedges": "a"}


def test_editing_a_volume_claims_none_of_its_chapters():
    toml = '[[groups]]\nname = "Teams"\nlist = [{name = "Reeds", members = ["Ida Voss"]}]'
    editors = work("", "Ida Voss").authors
    works = [
        work("a", editors=editors, type="book"),
        work("b", "Al Reed", editors=editors, type="chapter", container_title="Ponds"),
        work("c", "Al Reed", editors=editors, type="book"),
    ]
    assert contents(works, toml) == {"Reeds": "ac"}
    assert [
        w.outside_tenure
        for w in assign([msgspec.structs.replace(w, issued=Date(1990)) for w in works], TENURE, [IDA])[0]
    ] == [True, False, True]


def test_a_members_group_follows_that_members_tenure():
    toml = '[[groups]]\nname = "Teams"\nlist = [{name = "Reeds", members = ["Ida Voss"]}]'
    works = [work("a", "Ida Voss; Otis Brandt", 2023), work("b", "Ida Voss", 2019)]
    assert contents(works, toml, profiles=[IDA, OTIS]) == {"Reeds": "ab"}
    assert contents(works, TENURE + toml, profiles=[IDA, OTIS]) == {"Reeds": "b"}


def suggestions(works, toml=""):
    return list(groups.doubts(assign(works, toml)[0], settings(toml)))


def test_the_suggested_lines_can_be_pasted_together():
    venues = ["J. Pond Res.", "J. Pond Res.", "Journal of Pond Research", "J POND RES"]
    works = [work(f"v{number}", container_title=venue) for number, venue in enumerate(venues)] + [
        work("a", keywords=('"reed" beds',), units=(Unit("Pond Centre"),), grants=(Grant("", "EU", "101234"),)),
        work("b", keywords=("reed bed",), units=(Unit("Pond Center"),), grants=(Grant("", "Horizon", "101234"),)),
    ]
    found = suggestions(works)
    assert {problem.kind for problem in found} == {"same-grant", "same-unit", "same-keyword", "same-venue"}
    assert all(problem.place == Place("a.bib") for problem in found)
    toml = "\n".join(problem.fix for problem in found)
    (*journals, a, b), _ = assign(works, toml)
    assert {w.venue for w in journals} == {"Journal of Pond Research"}
    assert (a.keywords, a.groups) == (b.keywords, b.groups)
    assert suggestions(works, toml) == []


@pytest.mark.parametrize(
    "works",
    [
        [work("a", container_title="12th Pond Days"), work("b", container_title="13th Pond Days")],
        [work("a", container_title="Pond Review A"), work("b", container_title="Pond Review Applied")],
        [work("a", keywords=("C", "C++", "C#", "reed", "Reed", "weed", "池", "迟"))],
        carrying(Unit("Pond Centre", id="I:1"), Unit("Pond Center", id="I:2")),
        carrying(Grant("Reed beds", number="1"), Grant("Reed bed", number="2")),
    ],
)
def test_no_suggestion(works):
    assert suggestions(works) == []


NAMES = st.sampled_from(["", "Reeds", "reeds", "Sedges", "../☃"])
GRANTS = st.builds(Grant, NAMES, st.sampled_from(["", "EU", "NPF"]), *[st.sampled_from(["", "", "1", "2"])] * 2)


@given(st.lists(st.lists(GRANTS, max_size=3), max_size=6), st.randoms())
def test_the_order_of_works_decides_nothing(grants, random):
    works = [work(f"w{number}", grants=tuple(found)) for number, found in enumerate(grants)]
    in_order, found = assign(works)
    shuffled, same = assign(random.sample(works, len(works)))
    assert (set(shuffled), same) == (set(in_order), found)
    assert {slug for w in in_order for slug in w.groups} == {group.slug for group in found}
    assert len({group.slug for group in found}) == len(found)
