"""Envelopes, damage, entities and limits, which all XML formats share."""

from html import escape

import pytest

from bibsite import limits
from bibsite.model import Link
from support import read, read_one


def mods(title):
    return f"<mods><titleInfo><title>{title}</title></titleInfo></mods>"


def collection(*records):
    return "\n".join(("<modsCollection>", *records, "</modsCollection>"))


def harvested(payload, header="<header>"):
    return f"<record>{header}<identifier>oai:example.org:1</identifier></header><metadata>{payload}</metadata></record>"


def oai(*records):
    return "\n".join(("<OAI-PMH><ListRecords>", *records, "</ListRecords></OAI-PMH>"))


def sru(data):
    record = f"<zs:record><zs:recordSchema>mods</zs:recordSchema><zs:recordData>{data}</zs:recordData></zs:record>"
    return f"<zs:searchRetrieveResponse><zs:records>{record}</zs:records></zs:searchRetrieveResponse>"


def outcome(content):
    """The titles that were read, and the lines of the errors."""
    records, problems = read(content, "saved.xml")
    return [r.title.plain for r in records], [p.place.line for p in problems if p.severity == "error"]


@pytest.mark.parametrize(
    "content",
    [
        oai(harvested(mods("Reeds")), harvested("", '<header status="deleted">')),
        sru(mods("Reeds")),
        sru(escape(mods("Reeds"))),
        collection(f"<!-- {mods('Old')} -- -->", mods("Reeds")),
        f"Export\n<?xml version='1.0' encoding='ISO-8859-1'?>\n{mods('Reeds')}\nImprint",
    ],
)
def test_envelopes(content):
    assert outcome(content) == (["Reeds"], [])


def test_a_mets_package_is_one_work_with_its_files():
    file = '<file MIMETYPE="application/pdf"><FLocat xlink:href="https://example.org/{}.pdf"/></file>'
    record = read_one(f"""
        <mets><dmdSec><mdWrap><xmlData>{mods("Reeds")}</xmlData></mdWrap></dmdSec>
        <dmdSec><mdWrap><xmlData>{mods("Chapter 1")}</xmlData></mdWrap></dmdSec><fileSec>
        <fileGrp USE="LICENSE">{file.format("deed")}</fileGrp><fileGrp USE="ORIGINAL">{file.format("reeds")}</fileGrp>
        </fileSec></mets>""")
    assert (record.title.plain, record.links) == ("Reeds", (Link("pdf", "https://example.org/reeds.pdf"),))


@pytest.mark.parametrize(
    "content",
    [
        '<collection xmlns="http://www.loc.gov/MARC21/slim"/>',
        "<xml><records></records></xml>",
        "<PubmedArticleSet></PubmedArticleSet>",
        '<OAI-PMH><error code="noRecordsMatch"/></OAI-PMH>',
        "<OAI-PMH><ListSets><set><setDescription><dc><title>Theses</title></dc></setDescription></set></ListSets></OAI-PMH>",
        "<feed><id>http://arxiv.org/api/query</id></feed>",
        "<searchRetrieveResponse><numberOfRecords>0</numberOfRecords></searchRetrieveResponse>",
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/>',
    ],
)
def test_an_empty_list_is_no_error(content):
    assert read(content, "saved.xml") == ([], [])


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('<OAI-PMH><error code="badArgument">no such set</error></OAI-PMH>', "no such set"),
        ("<feed><entry><id>http://arxiv.org/api/errors#id</id><summary>bad id</summary></entry></feed>", "bad id"),
        ("<feed><entry><id>urn:news:1</id><title>News</title></entry></feed>", "no format"),
        ("<?xml version='1.0'?><recipe><title>Soup</title></recipe>", "no format"),
        ("<collection><stamp/></collection>", "no format"),
    ],
)
def test_what_holds_no_records_is_named(content, said):
    records, (problem,) = read(content, "saved.xml")
    assert (records, problem.severity) == ([], "error") and said in problem.message


def test_a_record_in_an_unknown_format_is_named():
    assert outcome(oai(harvested(mods("Reeds")), harvested("<recipe/>"))) == (["Reeds"], [3])


@pytest.mark.parametrize(
    "broken", [mods("B</i>"), mods("B").removesuffix("</mods>"), mods("B").removeprefix("<mods>"), mods("B")[:25]]
)
@pytest.mark.parametrize(
    "wrap", [lambda *records: collection(*records), lambda *records: oai(*map(harvested, records))]
)
def test_damage_costs_one_record(broken, wrap):
    assert outcome(wrap(mods("A"), broken, mods("C"))) == (["A", "C"], [3])


def test_a_cut_anywhere_is_reported_and_the_records_before_it_survive():
    whole = oai(*(harvested(mods(title)) for title in "ABC"))
    for length in range(len("<OAI-PMH>"), len(whole)):
        titles, errors = outcome(whole[:length])
        assert titles == list("ABC")[: whole[:length].count("</mods>")], length
        assert errors, length


def test_lines_count_past_65535():
    assert read_one(collection("\n" * 70_000, mods("Reeds"))).place.line == 70_003


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("R&D where p < 0.05", "R&D where p < 0.05"),
        ("S&uuml;mpfe&nbsp;&#150; &unknown;", "Sümpfe – &unknown;"),
        ("Reeds\x0b&#x1F;of", "Reeds of"),
        ("<![CDATA[<i>A</i> & </mods>]]>", "A & </mods>"),
        ("Of <mml:math><mml:msup><mml:mi>x</mml:mi><mml:mn>2</mml:mn></mml:msup></mml:math>", "Of ${x}^{2}$"),
    ],
)
def test_text_that_exporters_leave_unescaped(written, title):
    (record,), problems = read(mods(written))
    assert record.title.plain == title
    assert [problem.kind for problem in problems] == ["suspect-value"] * ("&unknown;" in title or "</" in title)


def test_a_documents_own_entities_are_expanded():
    doctype = '<!DOCTYPE mods [<!ENTITY pond "P&ouml;nd"><!ENTITY press "&pond; Press">]>'
    assert read_one(f"{doctype}\n{mods('&press;')}").title.plain == "Pönd Press"


def test_outside_entities_are_never_opened(tmp_path):
    (tmp_path / "outside.txt").write_text("outside", encoding="utf-8")
    (tmp_path / "outside.dtd").write_text('<!ENTITY other "outside">', encoding="utf-8")
    folder = tmp_path.as_uri()
    doctype = f'<!DOCTYPE mods SYSTEM "{folder}/outside.dtd" [<!ENTITY file SYSTEM "{folder}/outside.txt">]>'
    (record,), (problem, _) = read(f"{doctype}\n{mods('Reeds &file; &other;')}")
    assert (record.title.plain, problem.kind) == ("Reeds &other;", "outside-entity")


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
OVER_A_LIMIT = {
    "expansion": (mods("&e12;"), "1 MB"),
    "repeated expansion": (mods("&e5;" * 10), "1 MB"),
    "a loop of entities": (mods("&loop;"), "100 levels"),
    "long field": (mods("x" * (limits.FIELD_LENGTH + 1)), "1 MB"),
    "nesting": (mods("<a>" * 120 + "</a>" * 120), "100 levels"),
    "nesting past the parser's own limit": (mods("<a>" * 5000 + "</a>" * 5000), "100 levels"),
    "authors": ("<resource><creators>" + "<creator>A</creator>" * 20_001 + "</creators></resource>", "20,000"),
}


@pytest.mark.parametrize(("record", "said"), OVER_A_LIMIT.values(), ids=list(OVER_A_LIMIT))
def test_a_limit_costs_one_record(record, said):
    doctype = f'<!DOCTYPE modsCollection [{LAUGHS}<!ENTITY loop "&loop;">]>'
    records, (problem,) = read(doctype + collection(mods("A"), record, mods("C")))
    assert ([record.title.plain for record in records], problem.place.line) == (["A", "C"], 3)
    assert said in problem.message


def test_entities_cannot_fill_the_memory_record_by_record():
    records, problems = read(f"<!DOCTYPE modsCollection [{LAUGHS}]>" + collection(*[mods("&e5;")] * 500, mods("Z")))
    assert len(records) < 100 and len(records) + len(problems) == 501
    assert records[-1].title.plain == "Z"


@pytest.mark.parametrize("declaration", ['xmlns="http://www.loc.gov/mods/v3 "', 'xmlns:x=""', 'xmlns:x="a b"'])
def test_a_wrong_namespace_costs_nothing_and_hides_no_damage(declaration):
    whole = mods("A").replace("<mods>", "<mods>" + f"<note {declaration}/>" * 20)
    assert outcome(collection(whole, whole.replace("</title>", ""))) == (["A"], [3])
