"""From a typed list to records."""

import json
import random
import zipfile
from base64 import b64encode
from io import BytesIO
from xml.sax.saxutils import escape

import pytest

import bibsite
from bibsite.commands.importing.lists import word
from bibsite.problems import Unreadable
from services import Paper, Reply
from support import files_of, write

ONE = "Voss, I., & Brandt, O. (2019). Reeds of the far north. Fen Letters, 7(2), 31–39."
TWO = "Quill, B. (2020). Sedges of the deep south. Fen Letters, 8(1), 1–9."
BOTH = {"Reeds of the far north": 2019, "Sedges of the deep south": 2020}
UNSURE = "Voss, I. (2019). Reeds. A life by the water. Elm: Marsh Press."


@pytest.fixture
def imported(run, tmp_path):
    def works_of(name, content, *flags):
        write(tmp_path, {name: content})
        works_of.done = run("import", name, *flags)
        assert works_of.done.exit_code == 0, works_of.done.output
        return {work.title.plain: work for work in bibsite.load(tmp_path).works}

    return works_of


def years(works):
    return {title: work.year for title, work in works.items()}


def docx(*paragraphs):
    body = "".join(part if part.startswith("<w:") else f"<w:p>{run_of(part)}</w:p>" for part in paragraphs)
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>')
    return data.getvalue()


def run_of(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def field(code, data=""):
    begin = f'<w:fldChar w:fldCharType="begin"><w:fldData>{b64encode(data.encode()).decode()}</w:fldData></w:fldChar>'
    pieces = "".join(f"<w:r><w:instrText>{escape(piece)}</w:instrText></w:r>" for piece in (code[:30], code[30:]))
    end = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    return f"<w:p>{run_of('Reeds bend')}<w:r>{begin}</w:r>{pieces}{run_of(' (Voss, 2019).')}{end}</w:p>"


def row(*cells):
    paragraphs = ("".join(f"<w:p>{run_of(text)}</w:p>" for text in cell.split("\n")) for cell in cells)
    return f"<w:tbl><w:tr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in paragraphs)}</w:tr></w:tbl>"


PROSE = "Our group has studied reeds since 2005, and these are its papers."
LAYOUTS = {
    "paragraphs.txt": f"Publications\n\n{PROSE}\n\n{ONE}\n\n{TWO}\n\nLast updated: May 2021",
    "lines.txt": f"Publications\n{ONE}\n{TWO}",
    "numbered.txt": f"1. {ONE}\n2. {TWO}".replace(" Fen Letters, ", "\nFen Letters,\n"),
    "hanging.txt": f"{ONE}\n{TWO}".replace(" of the ", " of\n    the "),
    "wrapped.txt": f"{ONE}\n{TWO}".replace(" of the ", " of\nthe "),
    "windows.txt": f"• {ONE}\r\n• {TWO}\r\n".encode("utf-16"),
    "bullets.md": f"---\ntitle: Papers\n---\n{PROSE}\n- {ONE}\n- {TWO}".replace("Fen Letters", "*Fen\n  Letters*"),
    "items.html": f"""<nav><ul><li>News, 2021 to 2022</li></ul></nav><p>{PROSE}
        <ol><li>{ONE}<li><p>{TWO}</ol><p>© 2021, Fen Lab""",
    "breaks.html": f"<table><tr><td>{ONE}<br><br>{TWO}</td></tr></table>",
    "cards.html": """<h4>Reeds of the far north</h4><p>Ida Voss, Otis Brandt</p><p>Fen Letters, 2019</p>
        <h4>Sedges of the deep south</h4><p>B. Quill</p><p>Fen Letters, 2020</p>""",
    "buttons.html": """<p><a href="a">Reeds of the far north</a> [<a href="b">4 min video</a>]<br>
        Ida Voss, Otis Brandt</br><em>Fen Letters 2019</em></p>
        <ul><li><b>Sedges of the deep south</b><br>Bea Quill, Fen Letters, 2020<br>[<a href="c">A thread</a>]
        <details><summary>Abstract</summary>We show that sedges are, and have been, green.</details></ul>""",
    "menu.html": """<ul><li><a href="c.html"><b>Contact</b></a></ul>
        <p>Reeds of the far north<br>Ida Voss, Otis Brandt<br>Fen Letters, 2019
        <p>Sedges of the deep south<br>B. Quill<br>Fen Letters, 2020""",
    "dots.html": """<article><div>2019 · 1</div><h3>Reeds of the far north</h3>
        <div>Ida Voss†, Otis Brandt, Bea Quill · Fen Letters 7, 31 (2019)</div></article>
        <article><div>2020 · 2</div><h3>Sedges of the deep south</h3><div>B. Quill · Fen Letters · 2020</div>""",
    "titles in headings.html": """<h4>Reeds of the far north</h4><p>In: Fen Letters 7 (2019), S. 31-39.</p>
        <h4>Sedges of the deep south</h4><p>In: Fen Letters 8 (2020), S. 1-9.</p>""",
    "tables.docx": docx(
        row("Grants"),
        row("2015–2018", "Counting reeds, Fen Trust."),
        row("Journal articles"),
        row("2019", f"{ONE.replace(' (2019).', '')}\n{TWO}"),
        row("Supervision"),
        "MASTER’S THESES",
        row("2021", "Cleo Bay, Elm College. Rushes in spring."),
    ),
    "cv.docx": docx("EDUCATION", "PhD in Botany, Elm College, 2010.", "PUBLICATIONS", ONE, TWO),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_references_are_found_among_headings_and_prose(imported, name):
    works = imported(name, LAYOUTS[name])
    assert years(works) == BOTH
    assert {work.venue for work in works.values()} == {"Fen Letters"}


def test_what_is_passed_over_is_named(imported):
    imported("list.txt", f"{PROSE}\n\n{ONE}\n\n{ONE}\n\nTeaching\n\nReeds for beginners, Elm College, 2018.")
    said = imported.done.stdout
    assert PROSE in said and "stands twice" in said and '1 paragraph under "Teaching"' in said
    assert said.endswith("Imported 1 typed reference (1 new file).\n")


def test_headings_give_years_and_types_and_links_are_kept(imported):
    page = """
        ## Talks
        ### 2018
        - I. Voss. Reeds in the wind. Fen Days.
        ## Articles
        ### 2017
        - I. Voss, [Reeds, Rushes](https://doi.org/10.5555/r.1), Marsh. [[code](https://example.org/code)]
        - I. Voss. On *Carex nigra* in bogs. *Marsh*.
    """
    works = imported("list.md", page)
    talk, linked, species = (works[title] for title in ("Reeds in the wind", "Reeds, Rushes", "On Carex nigra in bogs"))
    assert (talk.type, talk.year, talk.venue) == ("speech", 2018, "Fen Days")
    assert (linked.year, linked.doi, linked.link("code").url) == (2017, "10.5555/r.1", "https://example.org/code")
    assert species.title.marked and species.type != "speech"


def test_a_reference_that_reads_like_prose_is_kept(imported):
    works = imported("list.txt", "Voss, Ida, The fen : how it is drained, Elm, Marsh Press, 2014, 248p.")
    assert years(works) == {"The fen : how it is drained": 2014}


def test_links_beneath_a_reference_are_its_own_unless_prose_comes_between(imported):
    links = '<p>Full paper: <a href="https://arxiv.org/abs/2101.0000{}">arXiv</a>'
    works = imported("a.html", f"<p>{ONE}{links.format(1)}<p>{TWO}<p>{PROSE}{links.format(2)}")
    assert [works[title].arxiv for title in BOTH] == ["2101.00001", ""] and len(works) == 2


def test_a_bare_doi_is_a_reference(imported, web, tmp_path):
    write(tmp_path, {"bibsite.toml": web.settings})
    assert list(imported("list.txt", "https://doi.org/10.5555/reed.1", "--look-up")) == ["Reeds of lake 1"]


PERSONAL = """<p><b>Reeds of the far north</b> (with Otis Brandt and Bea Quill)<br>Fen Letters 7 (2019), 31-39.
    <p><b>On sedges</b><br>Journal of Fens 8 (2020), 1-9.<p><b>Rushes in spring</b><br>Preprint, 2021.
    <p>Ida Voss and Cleo Bay. Mosses in autumn. Fen Letters 9, 3-4, 2022."""


def test_a_list_that_leaves_its_author_out_is_doubted(imported, run):
    imported("a.html", PERSONAL)
    assert "3 name nobody, or only co-authors" in imported.done.stdout and len(doubts(run)) == 3


def test_the_author_joins_the_references_that_leave_them_out(imported, run):
    works = imported("a.html", PERSONAL, "--author", "Ida Voss")
    assert {title: [credit.name.family for credit in work.authors] for title, work in works.items()} == {
        "Reeds of the far north": ["Voss", "Brandt", "Quill"],
        "On sedges": ["Voss"],
        "Rushes in spring": ["Voss"],
        "Mosses in autumn": ["Voss", "Bay"],
    }
    assert doubts(run) == []


def test_names_without_the_author_may_be_a_title(imported, run):
    imported("a.txt", "Wandernde Dünen. Eine Geschichte der Küste. Berlin: Fen Verlag, 2002.", "--author", "Ida Voss")
    assert len(doubts(run)) == 1


def test_words_italics_and_tracked_changes(imported):
    title = run_of("Reeds. A life ", "<w:i/>") + run_of("by the water", "<w:i/>")
    paragraph = f"<w:p>{run_of('Ida Voss, ')}<w:del>{run_of('Oops ')}</w:del>{title}{run_of(', Fen, 2019.')}</w:p>"
    assert years(imported("a.docx", docx(paragraph))) == {"Reeds. A life by the water": 2019}


ITEM = {
    "type": "article-journal",
    "title": "Reeds of the far north",
    "author": [{"family": "Voss", "given": "Ida"}],
    "issued": {"date-parts": [[2019]]},
}
CITATION = json.dumps({"citationItems": [{"id": 1, "itemData": ITEM}]})
ENCODED = b64encode(CITATION.encode()).decode()
ENDNOTE = (
    '<EndNote><Cite><record><rec-number>1</rec-number><ref-type name="Journal Article">17</ref-type><contributors>'
    "<authors><author>Voss, Ida</author></authors></contributors><titles><title>Reeds of the far north</title></titles>"
    "<dates><year>2019</year></dates></record></Cite></EndNote>"
)
FIELDS = {
    "Zotero": field(f" ADDIN ZOTERO_ITEM CSL_CITATION {CITATION} "),
    "Mendeley": field(f"ADDIN CSL_CITATION {CITATION}"),
    "Mendeley Cite": f'<w:p><w:sdt><w:tag w:val="MENDELEY_CITATION_v3_{ENCODED}"/></w:sdt></w:p>',
    "EndNote": field(f" ADDIN EN.CITE {ENDNOTE}"),
    "EndNote's long form": field(" ADDIN EN.CITE.DATA ", ENDNOTE),
}


@pytest.mark.parametrize("manager", FIELDS)
def test_a_managers_fields_are_read_in_place_of_the_text(imported, manager):
    works = imported("paper.docx", docx(FIELDS[manager], FIELDS[manager], "References", ONE, TWO))
    assert years(works) == BOTH
    exact = works["Reeds of the far north"]
    assert exact.authors[0].name.given == "Ida" and [source.format for source in exact.sources] != ["typed"]
    assert len(exact.sources) == 1


def doubts(run):
    rows = json.loads(run("check", "--json").stdout)
    return [(row["file"], row["line"]) for row in rows if row["kind"] == "unsure-reference"]


def test_an_unsure_reference_is_listed_as_typed_until_it_is_confirmed(imported, run, tmp_path):
    imported("list.txt", UNSURE.replace("water", "<script>water"))
    ((name, line),) = doubts(run)
    assert line == 1 and run("build", "--strict").exit_code == 0
    assert "Voss, I. (2019). Reeds. A life by the &lt;script&gt;water. Elm" in (tmp_path / "site/index.html").read_text(
        "utf-8"
    )

    record = tmp_path / name
    confirmed = "".join(line for line in record.read_text("utf-8").splitlines(True) if not line.startswith("unsure:"))
    record.write_text(confirmed, "utf-8")
    assert doubts(run) == [] and not bibsite.load(tmp_path).works[0].as_typed
    before = files_of(tmp_path)
    assert run("import", "list.txt").stdout == "Imported 1 typed reference (0 new files, 1 there already).\n"
    assert files_of(tmp_path) == before


def test_an_answer_corrects_and_confirms(imported, run, tmp_path):
    (work,) = imported("list.txt", UNSURE).values()
    answer = f'- {{works: ["{work.sources[0].key}"], answer: correct, set: {{title: Reeds}}}}'
    write(tmp_path, {"records/bibsite-answers.yml": f"version: 1\nanswers:\n{answer}\n"})
    (work,) = bibsite.load(tmp_path).works
    assert (work.title.plain, work.as_typed, doubts(run)) == ("Reeds", "", [])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.docx", docx(ONE)[:-40], "damaged or cut off"),
        ("empty.docx", b"", "damaged or cut off"),
        ("locked.docx", b"\xd0\xcf\x11\xe0" + bytes(50), "password"),
        ("old.doc", b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("prose.txt", PROSE, "no reference was found"),
        ("empty.html", "", "no reference was found"),
        ("export.txt", "@book{a, title={Reeds}, year=2019}", "this is an export"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_comes(run, tmp_path, name, content, message):
    write(tmp_path, {name: content, "good.txt": ONE})
    done = run("import", name, "good.txt")
    assert done.exit_code == 1 and done.stderr.startswith(f"{name}:1: error: ") and message in done.stderr
    assert len(files_of(tmp_path / "records")) == 1


def test_any_damage_to_a_word_file_is_a_message():
    whole, chance, refused = docx(ONE, FIELDS["Zotero"]), random.Random(1), 0
    for _ in range(300):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            word.read(bytes(data))
        except Unreadable:
            refused += 1
    assert refused > 100


def hit(**changes):
    item = {"DOI": "10.5555/reed.1", "type": "journal-article", "title": ["Reeds of lake 1"], "source": "Crossref"}
    item |= {"author": [{"given": "Ada", "family": "Example"}], "issued": {"date-parts": [[2024]]}} | changes
    return Reply({"status": "ok", "message-type": "work-list", "message": {"total-results": 1, "items": [item]}})


LAKE = "Example, A. (2024). Reeds of lake 1. Reed Lett."


@pytest.mark.parametrize(
    ("changes", "accepted"),
    [
        ({}, True),
        ({"title": ["Reeds of lake 2"]}, False),
        ({"title": ["Erratum: Reeds of lake 1"]}, False),
        ({"issued": {"date-parts": [[2023]]}}, False),
        ({"author": [{"given": "Ada", "family": "Lake"}]}, False),
    ],
)
def test_a_hit_must_agree_in_title_year_and_an_author(imported, web, tmp_path, changes, accepted):
    write(tmp_path, {"bibsite.toml": web.settings})
    web.files["/crossref/works"] = hit(**changes)
    (work,) = imported("list.txt", LAKE, "--look-up").values()
    assert web.requests[0].query["query.bibliographic"] == LAKE
    assert (work.doi, work.authors[0].name.given) == (("10.5555/reed.1", "Ada") if accepted else ("", "A."))


def test_a_doi_brings_the_registrys_record_which_settles_the_doubt(imported, run, web, tmp_path):
    write(tmp_path, {"bibsite.toml": web.settings})
    typed = "A. Example and B. Sample, Reed Lett. 7, 31 (2024). doi:10.5555/reed.1"
    imported("list.txt", typed)
    assert web.requests == [] and doubts(run)
    assert list(imported("list.txt", typed, "--look-up")) == ["Reeds of lake 1"] and doubts(run) == []
    before, web.requests = files_of(tmp_path), []
    imported("list.txt", typed, "--look-up")
    assert (files_of(tmp_path), web.requests) == (before, [])


@pytest.mark.parametrize("first", [(), ("--look-up",)])
def test_a_hit_settles_a_wrongly_divided_reference_also_in_a_later_import(imported, run, web, tmp_path, first):
    write(tmp_path, {"bibsite.toml": web.settings})
    title = "Lake One, Cold Water and the reeds that grow in it"
    web.works, web.files["/crossref/works"] = [Paper(1, title)], hit(title=[title])
    typed = f"Ada Example, {title} (Elm: Marsh Press, 2024)"
    imported("list.txt", typed, *first)
    assert bool(doubts(run)) == (not first)
    assert list(imported("list.txt", typed, "--look-up")) == [title] and doubts(run) == []
    before = files_of(tmp_path)
    imported("list.txt", typed, "--look-up")
    assert files_of(tmp_path) == before


def test_a_doi_of_another_work_is_not_followed(imported, web, tmp_path):
    write(tmp_path, {"bibsite.toml": web.settings})
    web.works = [Paper(1, "Something else")]
    assert list(imported("list.txt", f"{ONE} doi:10.5555/reed.1", "--look-up")) == ["Reeds of the far north"]
    assert '10.5555/reed.1 is "Something else"' in imported.done.stderr


def test_a_service_that_is_down_costs_no_reference(run, web, tmp_path):
    write(tmp_path, {"bibsite.toml": web.settings, "a.txt": "\n\n".join(ONE.replace("31", str(n)) for n in range(9))})
    web.files["/crossref/works"] = Reply(status=503)
    done = run("import", "a.txt", "--look-up")
    assert done.exit_code == 1 and done.stderr.count("was not looked up") == 4
    assert len(files_of(tmp_path / "records")) == 9


def test_a_wrapped_title_that_ends_in_a_colon_is_no_heading(imported):
    text = "1. Reeds in a storm:\na study of the north, I. Voss, and O. Brandt, Fen Letters 7, 31\n(2019)."
    assert years(imported("a.txt", text)) == {"Reeds in a storm: a study of the north": 2019}


def test_an_undated_item_with_a_pdf_is_a_work(imported):
    page = "- Lecture notes on tall reeds [pdf](reeds.pdf)\n- Photographs of the whole group"
    assert list(imported("a.md", page)) == ["Lecture notes on tall reeds"]


def test_a_class_sets_a_title_off(imported, run):
    item = '<li>Ida Voss, <span class="pub-title">Reeds. A life by the water</span>, Fen and Marsh, 2019.'
    assert list(imported("a.html", item)) == ["Reeds. A life by the water"] and doubts(run) == []


def test_where_most_name_nobody_capitalised_words_are_no_name(imported, run):
    items = (
        "<li>Über das Schilf im Norden<br>Fen Zeitschrift 7 (2019), S. 3-9",
        "<li>Was aus den Binsen wurde<br>Fen Zeitschrift 8 (2020), S. 3-9<br>mit Otis Brandt",
        "<li>Wie das Moor trocken fiel<br>Fen Zeitschrift 9 (2021), S. 3-9",
        "<li>Reform des Moorrechts<br>Neue Zeitschrift für Moore, 2022, S. 3-9",
    )
    works = imported("a.html", "".join(items), "--author", "Ida Voss")
    assert [credit.name.family for credit in works["Was aus den Binsen wurde"].authors] == ["Voss", "Brandt"]
    assert works["Reform des Moorrechts"].venue == "Neue Zeitschrift für Moore" and doubts(run) == []
