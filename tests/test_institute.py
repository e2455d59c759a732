"""An institute's overlapping MARC, DataCite and BibTeX records become the right pages and the right reports.

Work     Records                  Departments      Grants                      Published  Reported
reeds    MARC, DataCite, BibTeX   Botany           Fen Flora (spelt two ways)  2024       2024
newts    MARC, BibTeX             Botany, Zoology  Fen Flora, Night Life       2025       2024
frogs    MARC (a poster)          Zoology          Night Life                  2023       2023
counts   DataCite (a data set)    none             Fen Flora, Open Ponds       2024
moss     BibTeX                   none             none                        2024
"""

import csv
import io
import json
import re

import pytest
from lxml import html

import support

TITLES = {
    "reeds": "Reeds of the far north",
    "newts": "Newts among the rushes",
    "frogs": "Frogs after dark",
    "counts": "Counts of pond plants",
    "moss": "Moss on standing stones",
}
BOTANY = "9201_ $$0I:(DE-Fen)BOT$$kBOT$$lDepartment of Botany"
ZOOLOGY = "9201_ $$0I:(DE-Fen)ZOO$$kZOO$$lDepartment of Zoology"
NIGHT_LIFE = "536__ $$0G:(DE-Fen)NL-7$$aNight Life$$cNL-7"
ARTICLE = "3367_ $$2DataCite$$aOutput Types/Journal article"


def marc(number, work, *fields):
    lines = (f"001__ {number}", f"245__ $$a{TITLES[work]}", *fields)
    return "".join(f"{number:09} {line}\n" for line in lines)


def datacite(work, kind, *grants):
    funding = "".join(
        f"<fundingReference><funderName>Pond Fund</funderName><awardNumber>{number}</awardNumber>"
        f"<awardTitle>{name}</awardTitle></fundingReference>"
        for number, name in grants
    )
    return f"""<resource xmlns="http://datacite.org/schema/kernel-4">
        <identifier identifierType="DOI">10.5555/{work}</identifier>
        <creators><creator><creatorName>Voss, Ida</creatorName></creator></creators>
        <titles><title>{TITLES[work]}</title></titles>
        <publisher>Pond Archive</publisher><publicationYear>2024</publicationYear>
        <resourceType resourceTypeGeneral="{kind}"/><fundingReferences>{funding}</fundingReferences></resource>"""


FILES = {
    "records/repository.txt": marc(
        1,
        "reeds",
        *("0247_ $$2doi$$a10.5555/reeds", "1001_ $$aVoss, Ida", "260__ $$c2024", ARTICLE, "9141_ $$y2024", BOTANY),
        "536__ $$0G:(DE-Fen)FF-1001$$aFen Flora$$cFF-1001",
    )
    + marc(
        2,
        "newts",
        *("1001_ $$aBrandt, Otis", "7001_ $$aVoss, I.", "260__ $$c2025", ARTICLE, "773__ $$tPond Letters$$v8"),
        *("9141_ $$y2024", BOTANY, ZOOLOGY, NIGHT_LIFE),
        "536__ $$0G:(DE-Fen)FF-1001$$aFENFLORA - The flora of the fens$$cFF-1001",
    )
    + marc(
        3,
        "frogs",
        *("1001_ $$aBrandt, Otis", "1112_ $$aWetland Days$$cOslo", "260__ $$c2023"),
        *("3367_ $$2DataCite$$aOutput Types/Conference Poster", "9141_ $$y2023", ZOOLOGY, NIGHT_LIFE),
    ),
    "records/reeds.xml": datacite("reeds", "JournalArticle", ("FF-1001", "Fen Flora")),
    "records/counts.xml": datacite("counts", "Dataset", ("FF-1001", "Fen Flora"), ("OP-33", "Open Ponds")),
    "records/papers.bib": """
        @article{voss24, author = {Ida Voss}, title = {Reeds of the Far North}, journal = {Pond Letters}, year = 2024,
          volume = 7, pages = {3--9}, doi = {https://doi.org/10.5555/reeds}}
        @article{brandt25, author = {Otis Brandt and Ida Voss}, title = {Newts among the rushes}, year = 2025,
          journal = {Pond Letters}, volume = 8, pages = {10--19}}
        @inproceedings{quill24, author = {Sam Quill}, title = {Moss on standing stones}, year = 2024,
          booktitle = {Proceedings of Stone Days}}
    """,
    "records/people/ida.md": "---\nname: Ida Voss\n---\n",
    "bibsite.toml": """
        title = "Fen Institute"
        sections = [{ title = "Refereed articles", types = ["article"] }, { title = "Data", types = ["dataset"] }]
    """,
}
GROUPS = {
    "units-bot": {"reeds", "newts"},
    "units-zoo": {"newts", "frogs"},
    "grants-fen-flora": {"reeds", "newts", "counts"},
    "grants-night-life": {"newts", "frogs"},
    "grants-open-ponds": {"counts"},
}


@pytest.fixture(scope="module")
def institute(tmp_path_factory):
    folder = tmp_path_factory.mktemp("institute")
    support.write(folder, FILES)
    run(folder, "build", "--strict")
    return folder


def run(folder, *arguments):
    done = support.bibsite(folder, *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def works_in(text):
    """The works that a text names, none of them twice."""
    counts = {work: text.lower().count(title.lower()) for work, title in TITLES.items()}
    assert max(counts.values()) <= 1, counts
    return {work for work, count in counts.items() if count}


def reports(folder, name, *arguments):
    run(folder, "export", "--format", "text", "--per-group", name, *arguments)
    return {path.stem: path.read_text(encoding="utf-8") for path in (folder / name).iterdir()}


def test_eight_records_are_five_works(institute):
    items = json.loads((institute / "site/downloads/bibliography.json").read_bytes())
    assert works_in(" ".join(item["title"] for item in items)) == set(TITLES)


@pytest.mark.parametrize(("group", "works"), GROUPS.items())
def test_each_group_has_a_page_and_a_bibtex_file_of_its_works(institute, group, works):
    page = html.fromstring((institute / f"site/groups/{group}.html").read_bytes())
    links = [link.text_content() for link in page.xpath("//main//a[contains(@href, 'publications/')]")]
    assert works_in(" ".join(links)) == works
    assert works_in((institute / f"site/downloads/groups/{group}.bib").read_text(encoding="utf-8")) == works


def test_each_group_has_a_report_of_its_works(institute):
    found = {group: works_in(text) for group, text in reports(institute, "all").items()}
    assert found == GROUPS | {"ungrouped": {"moss"}}


def test_the_departments_annual_reports(institute):
    found = reports(institute, "annual", "--grouping", "units", "--reporting-year", "2024")
    assert {group: works_in(text) for group, text in found.items()} == {
        "units-bot": {"reeds", "newts"},
        "units-zoo": {"newts"},
        "ungrouped": {"counts", "moss"},
    }
    assert [line for line in found["units-bot"].splitlines() if not re.fullmatch("[=-]*", line)] == [
        "Fen Institute: Department of Botany, reporting year 2024",
        "2 works",
        "Refereed articles (2)",
        "Brandt, O., & *Voss, I.* (2025). Newts among the rushes. Pond Letters, 8, 10–19.",
        "*Voss, I.* (2024). Reeds of the far north. Pond Letters, 7, 3–9. https://doi.org/10.5555/reeds",
    ]


@pytest.mark.parametrize("name", ["Fen Flora", "FENFLORA - The flora of the fens", "G:(DE-Fen)FF-1001"])
def test_a_grant_answers_to_each_spelling(institute, name):
    table = run(institute, "export", "--format", "csv", "--group", name).removeprefix("\ufeff")
    rows = [(row["Section"], *works_in(row["Title"])) for row in csv.DictReader(io.StringIO(table))]
    assert rows == [("Refereed articles", "newts"), ("Refereed articles", "reeds"), ("Data", "counts")]
