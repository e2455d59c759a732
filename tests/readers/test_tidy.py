"""What is done for every record after its reader, each beside its near misses."""

import json

import ftfy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bibsite import dates, identifiers, names, preprints
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Record
from bibsite.problems import Place
from bibsite.readers import values
from bibsite.readers.tidy import tidy, tidy_all
from bibsite.readers.values import kinds, letters
from bibsite.text import markup
from support import bibsite, exported, write


def tidied(title="Reeds", format="ris", **fields):
    *problems, record = tidy(Record(place=Place("a", 3), format=format, title=markup.parse(title), **fields))
    return record, problems


@pytest.mark.parametrize(
    ("field", "written", "read"),
    [
        ("volume", "Bd. IV", "IV"),
        ("volume", "4.0", "4"),
        ("volume", "V2", "V2"),
        ("volume", "Voices", "Voices"),
        ("issue", "No. 2", "2"),
        ("issue", "Nov 2", "Nov 2"),
        ("number", "NO-7", "NO-7"),
        ("page_count", "0", ""),
        ("page_count", "10", "10"),
        ("pages", "Article No. e12", "e12"),
        ("pages", "S. 3–9", "3-9"),
        ("pages", "S3-S9", "S3-S9"),
        ("pages", "P12", "P12"),
        ("container_title", "WORLD JOURNAL OF X-RAY AND GPU PONDS", "World Journal of X-Ray and GPU Ponds"),
        ("container_title", "21ST CONFERENCE ON PONDS (ICOP 2020)", "21st Conference on Ponds (ICOP 2020)"),
        ("container_title", "ACM SIGPOND 2020", "ACM SIGPOND 2020"),
        ("container_title", "<<Die>> Teiche", "Die Teiche"),
        ("container_title", "Das »Maß« der <<neuen>> Teiche", "Das »Maß« der <<neuen>> Teiche"),
    ],
)
def test_values_lose_their_dress(field, written, read):
    assert getattr(tidied(**{field: written})[0], field) == read


def test_an_issue_leaves_the_volume_unless_another_is_given():
    assert [tidied(volume="Vol. 4 (2)", issue=issue)[0].volume for issue in ("", "2", "3")] == ["4", "4", "4 (2)"]


def test_only_organisations_are_listed_once():
    team, lin = names.organisation("POND Collaboration"), names.parse("Lin, X.")
    authors = (team, lin, lin, names.organisation("The POND Collaboration"))
    assert tidied(authors=authors)[0].authors == (team, lin, lin)


def test_preprint_servers_are_no_journals():
    servers = ("bioRxiv", "SSRN Electronic Journal", "Res Sq", "Preprints.org", "CoRR")
    journals = ("Corr. Sci.", "CORR", "Preprints of the Pond Congress", "Arxius de Zoologia")
    assert {tidied(type="article-journal", container_title=venue)[0].type for venue in servers} == {"article"}
    assert not any(map(preprints.server, journals))


@pytest.mark.parametrize(
    "written",
    [
        '<a href="https://example.org/1">10.5555/a(1)2</a>',
        "[Reeds](https://doi.org/10.5555/a(1)2)",
        r"\href{https://doi.org/10.5555/a(1)2}{Reeds}",
        "https://doi.org/10.5555/a(1)2?via=mail",
        "https://example.org/doi/10.5555/a(1)2/abstract",
        "10.5555/a(1)2.PMID:7",
        "10.5555/a(1)2,10.5555/b",
        "10.5555/a(1)2<br>",
    ],
)
def test_a_doi_is_taken_out_of_what_surrounds_it(written):
    assert identifiers.parse("doi", written) == Identifier("doi", "10.5555/a(1)2")


def test_an_old_doi_keeps_its_signs():
    doi = "10.5555/(SICI)1234-5678(199601)1:2<3::AID-P4>3.0.CO;2-#"
    for written in (doi, doi.replace("<", "&lt;"), f'<a href="https://doi.org/{doi}">Reeds</a>'):
        record, problems = tidied(identifiers=(Identifier("doi", written),))
        assert (record.doi, problems) == (doi, [])


def test_days():
    assert [dates.of(2020, month).parts for month in ("9 Dec", "23-27 May", "3-4")] == [
        (2020, 12, 9),
        (2020, 5, 23),
        (2020, 3),
    ]
    remarks = values.Remarks(Place("a"))
    read = [values.issued(remarks, written).date for written in ("20201", "2020-02-31", "2020-02-00")]
    assert read == [None, Date(2020, 2), Date(2020, 2)]
    assert [problem.severity for problem in remarks.problems] == ["warning", "doubt"]


def test_genres_of_articles():
    labels = ("Article; Review", "Note", "Lecture note", "Book Review", "Article under review")
    assert [kinds.of(label).genre for label in labels] == ["Review", "Note", "Lecture", "", ""]


@pytest.mark.parametrize(
    "title",
    [r"\odd mud", "Reeds</i>", "Mud &ampx; reeds", "M?nster", "JÃrg", "M¨unster", "{DNA} mud", "Arti(cid:12)cial"],
)
def test_damage_is_doubted(title):
    (problem,) = tidied(title)[1]
    assert (problem.severity, problem.kind, problem.place) == ("doubt", "suspect-value", Place("a", 3))
    assert f'the title "{title}"' in problem.message


@pytest.mark.parametrize("title", [r"$\alpha_{ab}$ reeds", "R&D; a < b", "Why? The {0,1} case", "SÃO PAULO", "Âge"])
def test_sound_titles_are_not(title):
    assert tidied(title)[1] == []


@pytest.mark.parametrize("doi", ["10.5555/j.reeds. 2020.01", "10.5555/reeds/abstract", "10.5555/reeds\\%"])
def test_a_doi_with_other_text_is_doubted(doi):
    assert [problem.kind for problem in tidied(identifiers=(Identifier("doi", doi),))[1]] == ["suspect-value"]


def test_a_record_that_was_mostly_passed_over_is_doubted():
    unread = ("writers", "when", "where")
    (problem,) = tidied(unread=unread)[1]
    assert problem.kind == "unread-fields" and "writers, when, where" in problem.message
    assert tidied(unread=unread, authors=(names.parse("Ida Voss"),), issued=Date(2020))[1] == []


def test_a_build_counts_a_doubt_until_the_owner_overrules_it(tmp_path):
    write(tmp_path, {"records/a.bib": "@book{a, title = {Reeds of M�nster}, author = {Voss, Ida}, year = 2020}"})
    for _ in ("cold", "warm"):
        done = bibsite(tmp_path, "build", "--strict")
        assert (done.returncode, done.stderr) == (0, "") and "0 problems, at least 1 doubt for" in done.stdout
    write(tmp_path, {"records/a.md": "---\nkey: a\naward: Best\n---\n"})
    assert "suspect-value" in bibsite(tmp_path, "check", "--json").stdout
    write(tmp_path, {"records/a.md": "---\nkey: a\ntitle: Reeds of Münster\n---\n"})
    assert "doubt" not in bibsite(tmp_path, "build").stdout
    assert "suspect-value" not in [row["kind"] for row in json.loads(bibsite(tmp_path, "check", "--json").stdout)]


def test_a_record_that_fails_in_any_step_costs_only_itself():
    faults = {3: {"title": markup.parse("")}, 64: {"volume": "1" * 2**21}, 199: {"title": markup.parse("")}}
    sound = {"format": "ris", "title": markup.parse("Reeds")}
    records = [Record(place=Place("a", line), **sound | faults.get(line, {})) for line in range(200)]
    assert [(item.place.line, isinstance(item, Record)) for item in tidy_all(records)] == [
        (line, line not in faults) for line in range(200)
    ]


@given(st.text("‐–—―‘’‚“”„相声한「」 a?"))
def test_quotes_dashes_and_east_asian_text_need_no_repair(written):
    assert letters.repaired(written) == ftfy.fix_encoding(written)


@pytest.mark.parametrize("wrongly", ["cp1250", "cp1251", "cp1252", "cp437", "mac-roman"])
def test_garbled_letters_are_repaired_in_other_encodings(wrongly):
    assert letters.repaired("Roseaux – été".encode().decode(wrongly)) == "Roseaux – été"


@pytest.mark.parametrize("wrongly", ["latin-1", "cp1252"])
def test_garbled_letters_are_repaired_before_they_pass_for_marks(tmp_path, wrongly):
    garbled = "@book{a, title = {Reeds – voilà tout}, author = {Çelik, Martín}, year = 2021}\n".encode().decode(wrongly)
    write(tmp_path, {"records/a.bib": garbled + "@book{b, title = {Das »Maß«}, author = {Möwe, Jörg}, year = 2020}"})
    assert [(work["title"], *work["author"]) for work in exported(tmp_path)] == [
        ("Reeds – voilà tout", {"family": "Çelik", "given": "Martín"}),
        ("Das »Maß«", {"family": "Möwe", "given": "Jörg"}),
    ]
