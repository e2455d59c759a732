import pytest

from bibsite.merge import evidence, traits
from bibsite.text import write
from merge.folder import entry, note, records_of, work, works

PLACED = {"journal": "Pond Letters", "volume": 7, "pages": "233--242"}
DOI = {"doi": "10.5555/reeds"}
REASONS = {
    "identifier": (entry("a", **DOI), entry("b", title="Reeds", **DOI)),
    "description": (entry("a"), entry("b")),
    "pages": (entry("a", **PLACED), entry("b", title="Schilf im hohen Norden", **PLACED)),
    "subtitle": (
        entry("a", journal="Ponds"),
        entry("b", journal="Ponds", title="Reeds of the far northern ponds: roots"),
    ),
    "owner": (entry("a"), note("key: a", "award: Best paper")),
}


@pytest.mark.parametrize(("reason", "files"), REASONS.items(), ids=list(REASONS))
def test_a_source_says_why_it_was_joined(reason, files):
    assert [source.reason for source in work(*files).sources] == [reason, reason]


def test_a_lone_record_needs_no_reason():
    assert [source.reason for source in work(entry("a"), entry("a")).sources] == ["", "copy"]


APART = {
    "their years differ": (entry("a"), entry("b", year=2022)),
    "an unsigned column needs its issue": (entry(key, author=None, journal="Ponds") for key in "ab"),
    "their titles are unrelated": (entry("a", **DOI), entry("b", title="Counting dragonflies by hand", **DOI)),
}


@pytest.mark.parametrize(("reason", "files"), APART.items(), ids=list(APART))
def test_the_rule_that_keeps_records_apart_is_named(reason, files):
    one, other = map(traits.of, records_of(*files))
    assert evidence.why_apart([one], [other]) == reason


SHOWN = {
    "Reeds. [Review] [133 refs]": "Reeds",
    "Reeds [Review] [3 refs]": "Reeds",
    "Reeds [letter; comment]": "Reeds",
    "Why reeds?. [Review]": "Why reeds?",
    "Reeds in the U.S. [References]": "Reeds in the U.S.",
    "[Reeds in winter]. [Review] [German]": "[Reeds in winter]",
    r"On \emph{Phragmites}. [{Review}] [9 refs]": "On <i>Phragmites</i>",
    "Reeds.[Erratum appears in Ponds. 2004;17(2):9 Note: Vos, I [corrected to Voss, I]]": "Reeds",
    "Reeds of the north [Review]": None,
    "Reeds. [Retraction in Ponds. 2005;18:1]": None,
    "Reeds. [Schilf]": None,
    "Reeds of Bern. (German)": None,
    "[12 refs]": None,
}


@pytest.mark.parametrize(("written", "shown"), SHOWN.items())
def test_a_databases_remarks_leave_the_title(written, shown):
    assert write.csl(work(entry("a", title=written)).title) == (shown or written)


def test_a_remark_gives_the_language_and_moves_no_address():
    found = work(entry("a", title="Reeds. [German]"))
    assert (found.language, found.slug) == ("de", "voss-2020-reeds-german")


def test_records_that_a_remark_kept_apart_keep_their_tagged_addresses():
    title = "Reeds of the far northern ponds and the frost that comes to them in the longest winters"
    plain, remarked = entry("a", title=title), entry("b", title=f"{title}. [Review] [133 refs]")
    apart = works(plain, remarked, note("key: a", "distinct_from: [b]"))
    assert {each.slug for each in apart} <= set(work(plain, remarked).former_slugs)


@pytest.mark.parametrize("right", ["Brandt, Otis", "Brandt, O."])
def test_the_fullest_record_is_outvoted_on_a_swapped_name(right):
    others = [entry(key, author=right, **DOI) for key in "bc"]
    assert work(entry("a", author="Otis, Brandt", **DOI, **PLACED), *others).authors[0].name.family == "Brandt"


def test_a_submitted_manuscript_is_a_version_of_its_paper():
    found = works(entry("a", **PLACED), entry("b", "unpublished", note="Submitted to Marsh Science"))
    assert {each.key: each.superseded for each in found} == {"a": False, "b": True}


def test_other_values_of_a_custom_field_are_kept_unless_the_owner_sets_it():
    files = entry("a", project="Reeds", **DOI), entry("b", project="Sedges", **DOI)
    merged = work(*files)
    assert sorted(merged.custom + merged.other_custom) == [("project", "Reeds"), ("project", "Sedges")]
    corrected = work(*files, note("key: a", "project: Mosses"))
    assert corrected.custom + corrected.other_custom == (("project", "Mosses"),)
