import json

import pytest

import bibsite
from support import write


def load(tmp_path, files, settings=""):
    write(tmp_path, {f"records/{name}": content for name, content in files.items()} | {"bibsite.toml": settings})
    return bibsite.load(tmp_path)


def links(tmp_path, files):
    """{(title, kind): [titles]}"""
    works = load(tmp_path, files).works
    titles = {work.slug: work.title.plain for work in works}
    return {(titles[w.slug], linked.kind): [titles[s] for s in linked.slugs] for w in works for linked in w.linked}


def bib(kind, key, **fields):
    return f"@{kind}{{{key}, " + ", ".join(f"{name} = {{{value}}}" for name, value in fields.items() if value) + "}\n"


def book(key="book", **fields):
    return bib("book", key, **{"title": "Feasts", "editor": "Quill, Bea", "year": 1991} | fields)


def chapter(key="part", kind="incollection", **fields):
    own = {"title": "Carnival", "author": "Voss, Ida", "booktitle": "Feasts", "editor": "Quill, B.", "year": 1991}
    return bib(kind, key, **own | fields)


def crossref(name, **fields):
    own = {"DOI": f"10.5555/{name.lower()}", "type": "journal-article", "title": [name]}
    return own | {"author": [{"family": "Voss", "given": "Ida"}], "issued": {"date-parts": [[2020]]}} | fields


LONG = "Feasts and fasts in the northern fens"
LONGER = LONG + " from the first dykes to "
AS_ARTICLE = {"kind": "article", "journal": LONG, "booktitle": "", "editor": ""}
# What differs in the book, what differs in the chapter, and whether they link.
BOOKS = {
    "all agrees": ({}, {}, True),
    "the chapter lacks the subtitle": ({"title": "Feasts : a history"}, {}, True),
    "the book lacks it": ({}, {"booktitle": "Feasts. A history"}, True),
    "other subtitles": ({"title": "Feasts: north"}, {"booktitle": "Feasts: south"}, False),
    "editors listed as authors": ({"editor": "", "author": "Quill, Bea"}, {}, True),
    "other editors": ({"title": LONG}, {"booktitle": LONG, "editor": "Marn, T."}, False),
    "a year off": ({}, {"year": 1992}, True),
    "a year off, and no editors": ({"title": LONG}, {"booktitle": LONG, "editor": "", "year": 1992}, False),
    "a later printing": ({}, {"year": 1999}, False),
    "a short title alone": ({}, {"editor": ""}, False),
    "a short title and the publisher": ({"publisher": "Pond"}, {"editor": "", "publisher": "Pond"}, True),
    "a long title alone": ({"title": LONG}, {"booktitle": LONG, "editor": ""}, True),
    "a slip": ({"title": LONG}, {"booktitle": LONG.replace("northern", "nothern")}, True),
    "another word": ({"title": LONG}, {"booktitle": LONG.replace("northern", "southern")}, False),
    "another number": ({"title": LONG + " 2"}, {"booktitle": LONG + " 3"}, False),
    "another ordinal": ({"title": f"Fifteenth {LONG}"}, {"booktitle": f"Fiftieth {LONG}"}, False),
    "a long title ends otherwise": ({"title": LONGER + "1900"}, {"booktitle": LONGER + "our day"}, True),
    "and has no editors": ({"title": LONGER + "1900"}, {"booktitle": LONGER + "our day", "editor": ""}, False),
    "another volume": ({"volume": 2}, {"volume": 1}, False),
    "another volume in the title": ({"title": "Feasts, Part II"}, {"volume": 1}, False),
    "the same volume in the title": ({"title": "Feasts, Part II"}, {"volume": 2}, True),
    "another edition": ({"edition": "2nd"}, {"edition": 3}, False),
    "the ISBN in both lengths": ({"isbn": "0-306-40615-2"}, {"isbn": "9780306406157", "year": "", "editor": ""}, True),
    "an ISBN pasted wrongly": ({"isbn": "0306406152"}, {"isbn": "0306406152", "booktitle": "Ponds"}, False),
    "proceedings": ({}, {"kind": "inproceedings"}, True),
    "their companion": ({"title": LONG}, {"kind": "inproceedings", "booktitle": f"{LONG}: Demos", "editor": ""}, False),
    "a journal of that name": ({}, {"kind": "article"}, False),
    "a chapter saved as an article": ({"title": LONG}, AS_ARTICLE, True),
    "a journal with volumes": ({"title": LONG}, AS_ARTICLE | {"volume": 3}, False),
    "an article of another year": ({"title": LONG}, AS_ARTICLE | {"year": 1992}, False),
    "an ampersand": ({"title": LONG}, {"booktitle": LONG.replace("and", r"\&"), "editor": ""}, True),
    "editors before the title": ({"title": LONG}, {"booktitle": f"Quill, B. (ed.): {LONG}", "editor": ""}, True),
    "a word more": ({"title": LONG}, {"booktitle": f"Marsh: {LONG}"}, True),
    "a word more, and no editors": ({"title": LONG}, {"booktitle": f"Marsh: {LONG}", "editor": ""}, False),
    "a word more, a year later": ({"title": LONG}, {"booktitle": f"More {LONG}", "year": 1992}, False),
}


@pytest.mark.parametrize(("of_book", "of_chapter", "is_linked"), BOOKS.values(), ids=list(BOOKS))
def test_a_chapter_finds_its_book(tmp_path, of_book, of_chapter, is_linked):
    found = links(tmp_path, {"a.bib": book(**of_book) + chapter(**of_chapter)})
    assert (("Carnival", "ispartof") in found) == is_linked


def test_of_two_books_that_fit_alike_neither_is_taken(tmp_path):
    books = book("a", title="Feasts: north") + book("b", title="Feasts: south")
    found = links(tmp_path, {"a.bib": books + chapter() + chapter("c", title="Lent", booktitle="Feasts: south")})
    assert found == {("Lent", "ispartof"): ["Feasts: south"], ("Feasts: south", "haspart"): ["Lent"]}


def test_contents_are_in_page_order(tmp_path):
    pages = {"Index": "", "Lent": "100--120", "Harvest": "21--30", "Preface": "ix--xii", "Thanks": "v"}
    parts = "".join(chapter(title, title=title, pages=where) for title, where in pages.items())
    assert (
        links(tmp_path, {"a.bib": book() + parts})["Feasts", "haspart"] == "Thanks Preface Harvest Lent Index".split()
    )


def test_a_key_is_looked_for_in_its_own_file_first_and_in_any_case(tmp_path):
    review = bib("review", "r", title="Plenty", year=1992, related="BOOK", relatedtype="reviewof")
    found = links(tmp_path, {"a.bib": book(title="Ponds"), "b.bib": book() + review})
    assert found == {("Plenty", "reviews"): ["Feasts"], ("Feasts", "isreviewedby"): ["Plenty"]}


def test_the_owner_replaces_or_removes_a_link_that_was_worked_out(tmp_path):
    files = {
        "a.bib": book() + book("ponds", title="Ponds") + chapter() + chapter("lent", title="Lent"),
        "a.md": "---\nkey: part\npart_of: ponds\n---",
        "b.md": "---\nkey: lent\npart_of: false\n---",
    }
    assert links(tmp_path, files) == {("Carnival", "ispartof"): ["Ponds"], ("Ponds", "haspart"): ["Carnival"]}


def test_a_name_that_fits_no_listed_work_is_a_doubt(tmp_path):
    note = "---\nkey: part\ntranslation_of: boook\nreview_of: book\ncites: 10.5555/elsewhere\n---"
    loaded = load(tmp_path, {"a.bib": book(hidden="true") + chapter(), "a.md": note})
    assert [(problem.severity, problem.message.split("'")[1]) for problem in loaded.problems] == [
        ("doubt", "book"),
        ("doubt", "boook"),
    ]
    assert [work.linked for work in loaded.works] == [()]


REVIEWS = {
    "a heading and a name": ({"title": "Review of Bea Quill, Feasts"}, True),
    "many names": ({"title": "Rezension zu: Ida A. Voss, Otis B. Marn, Eva Lund, Bea Quill (Hrsg.), Feasts"}, True),
    "a title of its own": ({"title": "Plenty - Rez. zu: B. Quill, Feasts (Fenby 1991)"}, True),
    "a survey": ({"title": "Plenty: a review of Quill's feasts"}, False),
    "only the name and the title": ({"title": "Bea Quill, Feasts (Fenby 1991)"}, True),
    "and more words": ({"title": "Bea Quill: feasts as she saw them"}, False),
    "by the author herself": ({"title": "Bea Quill, Feasts", "author": [{"family": "Quill"}]}, False),
    "long after the book": ({"title": "Bea Quill, Feasts", "issued": {"date-parts": [[2020]]}}, False),
    "no name": ({"title": "Review of feasts in the fens"}, False),
    "the reviewed title": ({"title": "Plenty", "reviewed-title": "Feasts"}, True),
    "the reviewed author": ({"title": "Feasts", "reviewed-author": [{"family": "Quill", "given": "B."}]}, True),
    "another author": ({"title": "Feasts", "reviewed-author": [{"family": "Marn", "given": "T."}]}, False),
    "long before the book": ({"title": "Review of Quill, Feasts", "issued": {"date-parts": [[1950]]}}, False),
}


@pytest.mark.parametrize(("fields", "is_linked"), REVIEWS.values(), ids=list(REVIEWS))
def test_a_review_finds_its_subject(tmp_path, fields, is_linked):
    review = {
        "id": "r",
        "type": "article-journal",
        "author": [{"family": "Brandt"}],
        "issued": {"date-parts": [[1992]]},
    }
    assert (
        ("Feasts", "isreviewedby") in links(tmp_path, {"a.bib": book(), "r.json": json.dumps([review | fields])})
    ) == is_linked


@pytest.mark.parametrize(
    ("title", "author", "is_linked"),
    [
        ("Correction to: Drift in pond gauges", "Voss, I.", True),
        ("Correction to: Drift in pond gauges", "Marn, T.", False),
        ("Correction of drift in pond gauges by moonlight", "Voss, I.", False),
    ],
)
def test_an_erratum_finds_its_paper(tmp_path, title, author, is_linked):
    paper = bib("article", "a", title="Drift in pond gauges", author="Voss, Ida", journal="Pond Letters", year=2020)
    erratum = bib("article", "b", title=title, author=author, journal="Pond Letters", year=2021)
    assert (("Drift in pond gauges", "iscorrectedby") in links(tmp_path, {"a.bib": paper + erratum})) == is_linked


def wos(references):
    return f"FN Clarivate\nVR 1.0\nPT J\nAU Marn, T\nTI Sedges\nSO FEN\nCR {references}\nPY 2022\nER\nEF\n"


def datacite(relation, kind="Dataset"):
    related = [{"relationType": relation, "relatedIdentifierType": "DOI", "relatedIdentifier": "10.5555/reeds"}]
    own = {"doi": "10.5555/s", "titles": [{"title": "Sedges"}], "creators": [{"name": "Marn, T."}]}
    return json.dumps(
        own | {"publicationYear": 2022, "types": {"resourceTypeGeneral": kind}, "relatedIdentifiers": related}
    )


def sedges(**fields):
    return json.dumps(crossref("Sedges", **fields))


LOCUS = {"key": "1", "author": "I Voss", "year": "2020", "volume": "7", "first-page": "3"}
STATED = {
    "Crossref's DOI": (sedges(reference=[{"key": "1", "DOI": "10.5555/REEDS"}]), "references"),
    "in its text": (sedges(reference=[{"key": "1", "unstructured": "Voss. doi:10.5555/reeds."}]), "references"),
    "its parts": (sedges(reference=[LOCUS]), "references"),
    "another page": (sedges(reference=[LOCUS | {"first-page": "30"}]), None),
    "itself": (sedges(reference=[{"key": "1", "DOI": "10.5555/sedges"}]), None),
    "an update": (sedges(**{"update-to": [{"type": "erratum", "DOI": "10.5555/reeds"}]}), "corrects"),
    "a relation": (sedges(relation={"is-review-of": [{"id-type": "doi", "id": "10.5555/reeds"}]}), "reviews"),
    "OpenAlex": (
        json.dumps(
            {"id": "https://openalex.org/W2", "title": "Sedges", "referenced_works": ["https://openalex.org/W1"]}
        ),
        "references",
    ),
    "Web of Science's DOIs": (
        wos("Quill B, 1991, FEASTS\n   Voss I, 2020, X, DOI [10.5555/x, DOI 10.5555/REEDS]"),
        "references",
    ),
    "its reference without one": (wos("Voss I., 2020, POND LETT, V7, P3"), "references"),
    "another author there": (wos("Brandt O, 2020, FEN LETT, V7, P3"), None),
    "its BibTeX": (
        "@article{s, Title = {Sedges},\nCited-References = {Quill B, 1991, FEN.\n  Voss I, 2020, POND LETT, V7, P3.}}",
        "references",
    ),
    "a table": (
        'Title,Authors,Year,References\nSedges,"Marn, T.",2022,"A, 1991; B, DOI 10.5555/reeds; C"\n',
        "references",
    ),
    "PubMed": ("PMID- 2\nTI  - Sedges\nDP  - 2022\nCON - Pond Lett. 2020;7:3. doi: 10.5555/reeds.\n", "iscommenton"),
    "DataCite's supplement": (datacite("IsSupplementTo"), "issupplementto"),
    "data that a paper describes": (datacite("IsDescribedBy"), "issupplementto"),
    "any other relation": (datacite("Continues", "Text"), "related"),
    "DataCite's citation": (datacite("Cites"), "references"),
    "a button": (bib("article", "s", title="Sedges", data="https://doi.org/10.5555/reeds"), "issupplementedby"),
}


@pytest.mark.parametrize(("content", "kind"), STATED.values(), ids=list(STATED))
def test_what_a_record_states(tmp_path, content, kind):
    reeds = {"title": "Reeds", "doi": "10.5555/reeds", "publication_year": 2020, "id": "https://openalex.org/W1"}
    files = {"a.json": json.dumps([crossref("Reeds", volume="7", page="3-9"), reeds]), "b.txt": content}
    assert len(load(tmp_path, files).works) == 2
    found = links(tmp_path, files)
    assert {key: titles for key, titles in found.items() if key[0] == "Sedges"} == (
        {("Sedges", kind): ["Reeds"]} if kind else {}
    )
    assert len(found) == (2 if kind else 0)


def test_the_look_up_gives_cites_and_cited_by(tmp_path):
    line = {"10.5555/sedges": {"id": "W2", "cites": ["10.5555/reeds"]}}
    files = {
        "a.json": json.dumps([crossref("Reeds"), crossref("Sedges")]),
        "openalex.findings.json": json.dumps({"version": 1, "source": "OpenAlex", "works": line, "counts": {}}),
    }
    assert links(tmp_path, files) == {("Sedges", "references"): ["Reeds"], ("Reeds", "isreferencedby"): ["Sedges"]}


def test_a_citation_of_a_preprint_counts_for_its_paper_too(tmp_path):
    preprint = crossref("Draft", type="posted-content", subtype="preprint")
    preprint["relation"] = {"is-preprint-of": [{"id-type": "doi", "id": "10.5555/reeds"}]}
    citing = crossref("Sedges", reference=[{"key": "1", "DOI": "10.5555/draft"}])
    assert links(tmp_path, {"a.json": json.dumps([preprint, crossref("Reeds"), citing])}) == {
        ("Sedges", "references"): ["Reeds"],
        ("Draft", "isreferencedby"): ["Sedges"],
        ("Reeds", "isreferencedby"): ["Sedges"],
    }


def test_a_copy_that_adds_references_changes_no_address(tmp_path):
    files = {"a.json": json.dumps([crossref("Reeds"), crossref("Sedges")])}
    before = [(work.slug, work.former_slugs) for work in load(tmp_path, files).works]
    files["b.json"] = sedges(reference=[{"key": "1", "DOI": "10.5555/reeds"}])
    assert [(work.slug, work.former_slugs) for work in load(tmp_path, files).works] == before
    assert links(tmp_path, files)["Reeds", "isreferencedby"] == ["Sedges"]


PUBLIC = [{"tag": "public"}]
NOTES = [
    {"itemType": "note", "note": "<p>A <b>classic</b>.</p>", "tags": PUBLIC},
    {"itemType": "note", "note": "<p>Dull.</p>", "tags": [{"tag": "todo"}]},
    {"itemType": "note", "note": "<p>Binned.</p>", "tags": PUBLIC, "deleted": 1},
]
ADDRESS = {
    "itemType": "attachment",
    "linkMode": "linked_url",
    "title": "Map",
    "url": "https://example.org/map",
    "tags": PUBLIC,
}
ATTACHMENTS = [
    ADDRESS,
    ADDRESS | {"url": "javascript:x()"},
    ADDRESS | {"linkMode": "imported_url", "url": "https://example.org/a"},
]
REEDS = {
    "key": "AAAA",
    "itemType": "book",
    "title": "Reeds",
    "relations": {"dc:relation": "http://zotero.org/groups/7/items/BBBB"},
}
SEDGES = {"key": "BBBB", "itemType": "book", "title": "Sedges", "relations": {}}
ZOTERO = {
    "API": json.dumps(
        [
            {"library": {}, "data": data}
            for data in (REEDS, SEDGES, *(c | {"parentItem": "AAAA"} for c in NOTES + ATTACHMENTS))
        ]
    ),
    "Better BibTeX": json.dumps({"items": [REEDS | {"notes": NOTES, "attachments": ATTACHMENTS}, SEDGES]}),
    "RDF": """
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:z="http://www.zotero.org/namespaces/export#"
         xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/"
         xmlns:bib="http://purl.org/net/biblio#" xmlns:link="http://purl.org/rss/1.0/modules/link/">
        <bib:Book rdf:about="#item_1"><z:itemType>book</z:itemType><dc:title>Reeds</dc:title>
          <dc:relation rdf:resource="#item_2"/><link:link rdf:resource="#item_5"/>
          <dcterms:isReferencedBy rdf:resource="#item_3"/><dcterms:isReferencedBy rdf:resource="#item_4"/></bib:Book>
        <bib:Book rdf:about="#item_2"><z:itemType>book</z:itemType><dc:title>Sedges</dc:title></bib:Book>
        <bib:Memo rdf:about="#item_3"><rdf:value>A classic.</rdf:value><dc:subject>public</dc:subject></bib:Memo>
        <bib:Memo rdf:about="#item_4"><rdf:value>Dull.</rdf:value></bib:Memo>
        <z:Attachment rdf:about="#item_5"><z:itemType>attachment</z:itemType><dc:subject>public</dc:subject>
          <dc:identifier><dcterms:URI><rdf:value>https://example.org/map</rdf:value></dcterms:URI></dc:identifier>
          <dc:title>Map</dc:title><z:linkMode>3</z:linkMode></z:Attachment>
        </rdf:RDF>""",
}


@pytest.mark.parametrize("content", ZOTERO.values(), ids=list(ZOTERO))
def test_zoteros_relations_and_what_it_tags(tmp_path, content):
    assert links(tmp_path, {"a.txt": content}) == {("Reeds", "related"): ["Sedges"], ("Sedges", "related"): ["Reeds"]}
    assert not any(work.annotations or work.links for work in load(tmp_path, {}).works)
    reeds = load(tmp_path, {}, '[reading]\npublish_tags = ["public"]').works[0]
    assert [note.plain for _, note in reeds.annotations] == ["A classic."]
    assert [(link.label, link.url) for link in reeds.links] == [("Map", "https://example.org/map")]


def test_a_note_past_the_limits_costs_only_itself(tmp_path):
    notes = [NOTES[0] | {"note": note} for note in ("a " * 600_000, f'Fine.<img src="data:{"A" * 1_200_000}">')]
    files = {"a.json": json.dumps([REEDS | {"notes": notes}])}
    assert not any(problem.severity != "doubt" for problem in load(tmp_path, files).problems)
    loaded = load(tmp_path, files, '[reading]\npublish_tags = ["public"]')
    assert [note.plain for _, note in loaded.works[0].annotations] == ["Fine."]
    assert any("note is not published" in problem.message for problem in loaded.problems)


def built(tmp_path, files, settings=""):
    load(tmp_path, files, settings)
    bibsite.build_site(tmp_path)
    return lambda page: (tmp_path / f"site/{page}.html").read_text(encoding="utf-8")


def test_only_the_books_page_grows_with_its_contents(tmp_path):
    parts = "".join(chapter(f"k{n}", title=f"Day {n} <&>", pages=f"{n}") for n in range(1, 51))
    page = built(tmp_path, {"a.bib": book() + parts})
    assert page("publications/quill-1991-feasts").count('href="../publications/voss-') == 50
    assert "<&>" not in page("publications/quill-1991-feasts")
    assert page("publications/voss-1991-day-7").count('href="../publications/') == 1


def test_a_review_is_not_among_the_reviewed_authors_works(tmp_path):
    review = {"id": "r", "type": "review-book", "title": "Plenty", "author": [{"family": "Brandt", "given": "Otis"}]}
    review["reviewed-author"] = [{"family": "Quill", "given": "Bea"}]
    page = built(tmp_path, {"a.bib": book(), "r.json": json.dumps([review])})("authors/bea-quill")
    assert '<p class="tally">1 work' in page and "Other contributions" not in page
    assert page.index("Reviews of their works") < page.index(">Plenty<")


CITED = bib("article", "a", title="Reeds", author="Voss, Ida", year=2020, volume=7, pages="3--9", doi="10.5555/reeds")
JATS = """<article xmlns:xlink="http://www.w3.org/1999/xlink"><front><article-meta>
    <title-group><article-title>Rushes</article-title></title-group>{}</article-meta></front>
    <back><ref-list><ref><mixed-citation>{}</mixed-citation></ref></ref-list></back></article>"""
CROSSREF_XML = """<doi_record><crossref><journal><journal_article><titles><title>Rushes</title></titles>
    <citation_list><citation key="1">{}</citation></citation_list>
    </journal_article></journal></crossref></doi_record>"""
IN_JATS = "<string-name><surname>Voss</surname></string-name><year>2020</year><volume>7</volume><fpage>{}</fpage>"
IN_CROSSREF = "<author>Voss</author><cYear>2020</cYear><volume>7</volume><first_page>{}</first_page>"
CITING_XML = {
    "JATS, by DOI": (JATS.format("", '<pub-id pub-id-type="doi">10.5555/reeds</pub-id>'), True),
    "JATS, in its text": (JATS.format("", "Voss I. Reeds. doi:10.5555/reeds<comment>Epub</comment>"), True),
    "JATS, by a link": (JATS.format("", '<ext-link xlink:href="https://doi.org/10.5555/reeds">Here</ext-link>'), True),
    "JATS, by its place": (JATS.format("", IN_JATS.format(3)), True),
    "JATS, another page": (JATS.format("", IN_JATS.format(4)), False),
    "Crossref, by DOI": (CROSSREF_XML.format("<doi>10.5555/reeds</doi>"), True),
    "Crossref, in text": (
        CROSSREF_XML.format("<unstructured_citation>10.5555/reeds</unstructured_citation>"),
        True,
    ),
    "Crossref, by its place": (CROSSREF_XML.format(IN_CROSSREF.format(3)), True),
    "Crossref, another page": (CROSSREF_XML.format(IN_CROSSREF.format(4)), False),
}


@pytest.mark.parametrize(("citing", "cites"), CITING_XML.values(), ids=list(CITING_XML))
def test_references_in_xml(tmp_path, citing, cites):
    both_ways = {("Rushes", "references"): ["Reeds"], ("Reeds", "isreferencedby"): ["Rushes"]}
    assert links(tmp_path, {"a.bib": CITED, "b.xml": citing}) == (both_ways if cites else {})


def test_a_correction_in_jats(tmp_path):
    related = '<related-article related-article-type="corrected-article" ext-link-type="doi" xlink:href="{}"/>'
    files = {"a.bib": CITED, "b.xml": JATS.format(related.format("10.5555/reeds"), "")}
    assert links(tmp_path, files) == {("Rushes", "corrects"): ["Reeds"], ("Reeds", "iscorrectedby"): ["Rushes"]}
