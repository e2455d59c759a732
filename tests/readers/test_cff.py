"""CITATION.cff."""

from pathlib import Path

from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Licence, Link, Relation
from support import read, read_one

HEAD = "cff-version: 1.2.0\ntitle: Counter\nauthors:\n- family-names: Voss\n  given-names: Ida\n"


def test_the_software_and_its_paper_are_two_records():
    (software, paper), problems = read((Path(__file__).parent / "fixtures/citation.cff").read_bytes(), "CITATION.cff")
    assert problems == []
    assert (software.type, software.version, software.issued) == ("software", "1.10", Date(2021, 8, 18))
    assert [str(credit.name) for credit in software.authors] == ["Tilde de Marn", "Moss Trust"]
    assert (software.authors[0].orcid, software.licence) == ("0000-0001-5109-3700", Licence("MIT"))
    assert software.identifiers == (Identifier("doi", "10.5555/counter.3"),)
    assert Relation("isversionof", Identifier("doi", "10.5555/counter")) in software.relations
    assert (paper.place.line, paper.type, paper.doi) == (21, "paper-conference", "10.5555/counting")
    assert (paper.venue, paper.event_place, paper.pages) == ("Proceedings of Pond Days", "Leeds", "3-9")
    assert (paper.issued, paper.links) == (Date(2022, 7), (Link("code", "https://example.org/counter"),))


def test_a_preferred_citation_of_the_software_itself_completes_it():
    record = read_one(HEAD + "preferred-citation: {type: generic, title: Counter, year: 2020, doi: 10.5555/counter}")
    assert (record.type, record.year, record.doi) == ("software", 2020, "10.5555/counter")


def test_the_papers_doi_is_not_the_softwares():
    cited = "preferred-citation: {type: article, title: Counting, doi: 10.5555/paper}"
    (software, paper), _ = read(f"{HEAD}doi: 10.5555/PAPER\nurl: https://doi.org/10.5555/paper\n{cited}")
    assert (software.doi, paper.doi) == ("", "10.5555/paper")


def test_damage_is_reported_at_its_line():
    records, (problem,) = read(HEAD + "keywords: [reeds\nversion: 1\n")
    assert (records, problem.severity, problem.place.line) == ([], "error", 6)


def test_a_misspelt_preferred_citation_is_named():
    _, (problem,) = read(HEAD + "preferred_citation: {title: Counting}")
    assert (problem.place.line, "`preferred-citation`" in problem.message) == (6, True)
