import pytest
from msgspec import structs

from bibsite import merge
from bibsite.identifiers import Identifier
from bibsite.model import Relation, Version
from merge.folder import by_key, entry, note, records_of, works

ARXIV = {"eprint": "2101.99999", "archiveprefix": "arXiv"}
PAPER = {"journal": "Ponds", "year": 2022, "doi": "10.5555/reeds"}


@pytest.mark.parametrize(
    ("preprint", "paper"),
    [
        pytest.param(ARXIV | {"title": "Cold reeds"}, ARXIV, id="the paper names the preprint"),
        pytest.param(
            {"title": "Cold reeds", "journal": "arXiv:2101.99999", "doi": "10.5555/reeds"}, {}, id="and the reverse"
        ),
        pytest.param(ARXIV, {}, id="only title and authors say so"),
    ],
)
def test_a_preprint_and_its_paper_link_to_each_other(preprint, paper):
    found = by_key(works(entry("a", "misc", **preprint), entry("b", **PAPER, **paper)))
    assert found["a"].versions == (Version(found["b"].slug, "published", "Ponds", 2022),)
    assert found["b"].versions == (Version(found["a"].slug, "preprint", "arXiv", 2020),)
    assert (found["a"].superseded, found["b"].superseded) == (True, False)


def test_two_papers_with_one_preprint_are_both_listed():
    conference = entry("c", "inproceedings", booktitle="Pond Days", year=2021, **ARXIV)
    found = by_key(works(entry("a", "misc", **ARXIV), entry("b", **PAPER, **ARXIV), conference))
    assert [found[key].superseded for key in "abc"] == [True, False, False]
    assert [version.slug for version in found["a"].versions] == [found["b"].slug, found["c"].slug]


def test_a_pasted_number_takes_no_preprint_off_the_lists():
    other = entry("b", title="Counting dragonflies", author="Quill, Sandrine", **PAPER, **ARXIV)
    assert [work.versions for work in works(entry("a", "misc", **ARXIV), other)] == [(), ()]


@pytest.mark.parametrize("ruling", ["hidden: true", "distinct_from: [a]"])
def test_the_owner_can_free_a_preprint(ruling):
    for paper in (entry("b", **PAPER), entry("b", **PAPER, **ARXIV)):
        preprint = by_key(works(entry("a", "misc", **ARXIV), paper, note("key: b", ruling)))["a"]
        assert (preprint.versions, preprint.superseded) == ((), False)


def releases(count):
    concept = (Relation("isversionof", Identifier("doi", "10.5555/concept")),)
    records = records_of(*(entry(f"v{n}", "software", version=f"1.{n}", doi=f"10.5555/{n + 1}") for n in range(count)))
    return [structs.replace(record, relations=concept) for record in records]


def test_the_newest_release_of_a_concept_is_listed():
    found = by_key(merge.into_works(releases(30), pytest.fail))
    assert [key for key, work in found.items() if not work.superseded] == ["v29"]
    assert [version.label for version in found["v29"].versions] == [f"1.{n}" for n in range(28, -1, -1)]
    assert found["v3"].versions[0] == Version(found["v29"].slug, "version", "1.29", 2020)


def test_a_record_of_the_concept_is_one_of_its_versions():
    records = releases(2) + records_of(entry("all", "software", doi="10.5555/concept", year=2019))
    assert [len(work.versions) for work in merge.into_works(records, pytest.fail)] == [2, 2, 2]
