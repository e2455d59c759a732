"""From a record as it was saved to what a visitor copies."""

import json

import pytest
from msgspec import structs

import lab as laboratory
import support
from bibsite import names
from bibsite.cite import bibtex, csl, ris, styles
from bibsite.cite.styles import parts, quotes
from bibsite.cite.styles.headline import headline
from bibsite.dates import Date
from bibsite.model import Description, Work
from bibsite.render import metadata
from bibsite.text import from_marked, latex
from cite.specimens import PAPER, work


def saved(content):
    record = support.read_one(content)
    return Work(slug="a", key="a", **{field: getattr(record, field) for field in Description.__struct_fields__})


def entry(kind, **fields):
    fields = {"author": "Voss, Ida", "title": "Reeds", "year": "2020"} | fields
    return saved(f"@{kind}{{a," + ",".join(f"{name}={{{value}}}" for name, value in fields.items() if value) + "}")


def cited(cited_work):
    """In APA, IEEE, Chicago, MLA and Vancouver."""
    return [styles.reference(cited_work, style).plain for style in styles.LABELS]


@pytest.mark.parametrize(
    ("kind", "genre"),
    [("mastersthesis", "M.Sc. Thesis"), ("mastersthesis", "Seminararbeit"), ("phdthesis", "Thèse"), ("phdthesis", "")],
)
def test_a_thesis_keeps_its_level(kind, genre):
    assert bibtex.entry(entry(kind, type=genre)).startswith(f"@{kind}{{")


@pytest.mark.parametrize(
    ("genre", "kind"), [("M.A. thesis", "masters"), ("Tesis de maestría", "masters"), ("DPhil", "phd")]
)
def test_a_thesis_from_another_format_has_the_level_that_its_genre_names(genre, kind):
    assert bibtex.entry(work("thesis", genre=genre)).startswith(f"@{kind}thesis{{")


@pytest.mark.parametrize("field", ["institution", "publisher", "organization", "address"])
def test_a_thesis_names_its_university_after_the_department(field):
    thesis = entry("phdthesis", school="Department of Mud", **{field: "Fen University"})
    assert all("Department of Mud, Fen University" in reference for reference in cited(thesis))


def test_a_thesis_gains_no_printer_or_town():
    assert entry("phdthesis", school="Fen College", publisher="Pond Press", address="Ely").publisher == "Fen College"


@pytest.mark.parametrize(
    ("fields", "server"),
    [
        ({"eprint": "2101.00001", "archiveprefix": "arXiv"}, "arXiv"),
        ({"eprint": "2101.00001", "howpublished": "arXiv:2101.00001v1 [math.NA]"}, "arXiv"),
        ({"eprint": "2020.01.01.123456", "eprinttype": "biorxiv"}, "bioRxiv"),
        ({"eprint": "hal-01234567", "eprinttype": "hal"}, "HAL"),
    ],
)
def test_a_preprint_names_its_server(fields, server):
    references = cited(entry("misc", **fields))
    assert references[0].startswith(f"Voss, I. (2020). Reeds. {server}.")
    assert all(server in reference.partition("10.48550")[0] for reference in references)


ARTICLE = {"journal": "Pond Letters", "volume": "3"}


@pytest.mark.parametrize(
    "fields",
    [{"articleno": "109"}, {"eid": "109", "pages": "1--12"}, {"pages": "Art. no. 109"}, {"pages": "Article 109"}],
)
def test_an_article_number_is_no_page(fields):
    article = entry("article", **ARTICLE, **fields)
    assert cited(article) == [
        "Voss, I. (2020). Reeds. Pond Letters, 3, Article 109.",
        "I. Voss, “Reeds,” Pond Letters, vol. 3, 2020, Art. no. 109.",
        "Voss, Ida. 2020. “Reeds.” Pond Letters 3: 109.",
        "Voss, Ida. “Reeds.” Pond Letters, vol. 3, 2020, article 109.",
        "Voss I. Reeds. Pond Letters. 2020;3:109.",
    ]
    for exported in bibtex.entry(article), ris.entry(article):
        assert cited(saved(exported)) == cited(article)


@pytest.mark.parametrize(
    ("fields", "ending"),
    [
        ({"pages": "104512"}, "Article 104512."),
        ({"pages": "e0193972"}, "Article e0193972."),
        ({"pages": "10451"}, "3, 10451."),
        ({"pages": "45--52", "articleno": "7"}, "3, 45–52."),
        ({"eid": "2-s2.0-85000000000"}, "Letters, 3."),
    ],
)
def test_what_passes_for_an_article_number(fields, ending):
    assert cited(entry("article", **ARTICLE, **fields))[0].endswith(ending)


def test_csl_s_number_is_an_article_s():
    article = saved(json.dumps([csl.item(entry("article", **ARTICLE, articleno="109"))]))
    assert (article.article_number, article.number) == ("109", "")


def test_a_chapter_with_no_book_title_keeps_its_pages():
    assert all("3–19" in reference for reference in cited(entry("incollection", pages="3--19", publisher="Pond Press")))
    assert not any("319" in reference for reference in cited(entry("book", pages="319")))


def test_the_author_of_the_book_is_cited():
    chapter = entry("inbook", booktitle="Ponds", bookauthor="Marn, Tilde", editor="Quill, Sam")
    assert cited(chapter) == [
        "Voss, I. (2020). Reeds. In T. Marn, Ponds (S. Quill, Ed.).",
        "I. Voss, “Reeds,” in Ponds, T. Marn, S. Quill, Ed., 2020.",
        "Voss, Ida. 2020. “Reeds.” In Ponds, by Tilde Marn, edited by Sam Quill.",
        "Voss, Ida. “Reeds.” Ponds, by Tilde Marn, edited by Sam Quill, 2020.",
        "Voss I. Reeds. In: Marn T. Ponds. Quill S, editor. 2020.",
    ]
    assert csl.item(chapter)["container-author"] == [{"family": "Marn", "given": "Tilde"}]


def test_a_lone_translator_opens_the_reference():
    assert cited(entry("book", author="", translator="Quill, Sam")) == [
        "Quill, S. (Trans.). (2020). Reeds.",
        "S. Quill, Trans., Reeds. 2020.",
        "Quill, Sam, trans. 2020. Reeds.",
        "Quill, Sam, translator. Reeds. 2020.",
        "Quill S, translator. Reeds. 2020.",
    ]


def test_who_edited_and_translated_is_named_once():
    assert cited(entry("book", editor="Quill, Sam", translator="Quill, Sam")) == [
        "Voss, I. (2020). Reeds (S. Quill, Ed. & Trans.).",
        "I. Voss, Reeds, S. Quill, Ed. and Trans. 2020.",
        "Voss, Ida. 2020. Reeds. Edited and translated by Sam Quill.",
        "Voss, Ida. Reeds. Edited and translated by Sam Quill, 2020.",
        "Voss I. Reeds. Quill S, editor and translator. 2020.",
    ]


@pytest.mark.parametrize(("kind", "fields"), [("article", ARTICLE), ("incollection", {"booktitle": "Ponds"})])
def test_the_translator_of_a_part_is_named(kind, fields):
    assert all("Quill" in reference for reference in cited(entry(kind, translator="Quill, Sam", **fields)))


REVIEW = {
    "type": "review-book",
    "title": "Reeds",
    "author": [{"family": "Voss", "given": "Ida"}],
    "reviewed-title": "Ponds",
    "reviewed-author": [{"family": "Marn", "given": "Tilde"}],
    "container-title": "Pond Letters",
    "issued": {"date-parts": [[2020]]},
}


def test_a_review_names_the_book():
    review = saved(json.dumps([REVIEW]))
    assert cited(review) == [
        "Voss, I. (2020). Reeds [Review of the book Ponds, by T. Marn]. Pond Letters.",
        "I. Voss, “Reeds,” review of Ponds, by T. Marn, Pond Letters, 2020.",
        "Voss, Ida. 2020. “Reeds.” Review of Ponds, by Tilde Marn. Pond Letters.",
        "Voss, Ida. “Reeds.” Review of Ponds, by Tilde Marn. Pond Letters, 2020.",
        "Voss I. Reeds. Pond Letters. 2020. Review of Ponds, by Marn T.",
    ]
    assert csl.item(review).items() >= REVIEW.items()
    assert cited(saved(bibtex.entry(review))) == cited(review)


@pytest.mark.parametrize(("relation", "expected"), [("reviewof", "Ponds"), ("reprintof", "")])
def test_biblatex_names_the_reviewed_book_by_its_key(relation, expected):
    (review, _), problems = support.read(
        f"@review{{a, author={{Voss, Ida}}, title={{Reeds}}, date=2020, related={{b}}, relatedtype={{{relation}}}}}\n"
        "@book{b, author={Marn, Tilde}, title={Ponds}, date=2019}"
    )
    assert (problems, review.reviewed_title.plain, len(review.contributors)) == ([], expected, bool(expected))


@pytest.mark.parametrize("genre", ["Review", "Letter", "Note"])
@pytest.mark.parametrize(("kind", "fields"), [("article-journal", PAPER), ("article-journal", {}), ("chapter", {})])
def test_an_index_s_label_for_an_article_is_not_cited(genre, kind, fields):
    assert cited(work(kind, genre=genre, **fields)) == cited(work(kind, **fields))


@pytest.mark.parametrize(
    ("given", "apa", "vancouver"),
    [
        ("María de los Ángeles", "M. de los Á.", "MÁ"),
        ("María De Los Ángeles", "M. de los Á.", "MÁ"),
        ("Joana d'Arc", "J. d'A.", "JA"),
        ("Jean‐Luc", "J.-L.", "JL"),
        ("Xue-lei", "X.-L.", "XL"),
        ("Wei De", "W. D.", "WD"),
        ("T. K. (Tilde Kay)", "T. K.", "TK"),
    ],
)
def test_a_particle_has_no_initial(given, apa, vancouver):
    references = cited(structs.replace(work(), authors=(names.Credit(names.Name("Olmedo", given)),)))
    assert references[0].startswith(f"Olmedo, {apa} (")
    assert references[4].startswith(f"Olmedo {vancouver}. ")


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("what are reeds for? a study", "What Are Reeds For? A Study"),
        ("``why reeds?'' a study", "“Why Reeds?” A Study"),
        ("{Why DNA?} a study", "Why DNA? A Study"),
        ("{DNA} and a study", "DNA and a Study"),
        ("data for: k-Means and x-rays", "Data for: k-Means and X-Rays"),
        ("long‐term and state‑of‑the‑art", "Long‐Term and State‑of‑the‑Art"),
    ],
)
def test_capitals_after_a_question_and_any_hyphen(title, expected):
    assert from_marked(headline(latex.parse(title).source, "en")).plain == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ('The "reed" war', "“The ‘reed’ war.”"),
        ("On “the ‘reed’ war” again", "“On ‘the “reed” war’ again.”"),
        ("The reeds' 'long war'", "“The reeds' ‘long war.’”"),
        ('Why "reeds?"', "“Why ‘reeds?’”"),
        ("Das „Schilf“ im Teich", "“Das „Schilf“ im Teich.”"),
        ("Reeds of the '90s and 5\" pots", "“Reeds of the '90s and 5\" pots.”"),
    ],
)
def test_quotes_alternate_as_they_nest(title, expected):
    assert parts.quoted(title) == expected


def test_primes_in_a_formula_are_no_quotes():
    source = latex.parse("""The "reed" $f '(x) + g'$""").source
    assert quotes.nested(source) == source.replace('"reed"', "“reed”")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("1st ed..", ""),
        ("2nd ed", "2nd ed."),
        ("Second edition.", "2nd ed."),
        ("Rev. ed", "Rev. ed."),
        ("Pbk. ed..", "Pbk. ed."),
    ],
)
def test_an_edition_has_one_stop(written, expected):
    assert parts.edition(written) == expected


@pytest.mark.parametrize(
    ("place", "publisher", "expected"),
    [
        ("Cham", "Cham : Pond Press", "Pond Press"),
        ("Cham:", "Pond Press", "Pond Press"),
        ("Cham", "Fen: Mud", "Fen: Mud"),
    ],
)
def test_a_place_is_given_once(place, publisher, expected):
    assert cited(entry("book", address=place, publisher=publisher))[1] == f"I. Voss, Reeds. Cham: {expected}, 2020."


@pytest.mark.parametrize(
    ("pages", "shown", "chicago", "ends"),
    [
        ("1-1--1-10", "1-1–1-10", "1-1–1-10", ("1-1", "1-10")),
        ("1--5, 9--12", "1–5, 9–12", "1–5, 9–12", ("1", "12")),
        ("101--105, 321--328, 400", "101–105, 321–328, 400", "101–5, 321–28, 400", ("101", "400")),
    ],
)
def test_compound_pages_and_several_ranges(pages, shown, chicago, ends):
    article = entry("article", **ARTICLE, pages=pages)
    assert cited(article)[0].endswith(f" {shown}.")
    assert cited(article)[2].endswith(f" {chicago}.")
    assert f"pages = {{{pages}}}" in bibtex.entry(article)
    assert saved(ris.entry(article)).pages == article.pages
    tags = dict(metadata.scholar_tags(article, "", ""))
    assert (tags["citation_firstpage"], tags["citation_lastpage"]) == ends


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("PondGPT-X at work", "{PondGPT-X} at work"),
        ("Vitamin D and X-rays", "Vitamin {D} and {X}-rays"),
        ("A reed: A Study of type-A ponds", "A reed: A Study of type-{A} ponds"),
        ("DNA-Based Reeds", "{DNA}-Based Reeds"),
    ],
)
def test_bibtex_protects_a_lone_capital(title, expected):
    assert f"title = {{{expected}}}" in bibtex.entry(work(title=title))


def test_biblatex_s_keys_become_words():
    patent = entry("patent", type="patentus", number="1234", location="countryfr and countryde")
    assert (patent.genre, patent.publisher_place) == ("U.S. patent", "France, Germany")
    assert cited(patent)[2] == "Voss, Ida. 2020. Reeds. U.S. patent 1234."
    assert entry("article", **ARTICLE, series="newseries").series == "New series"


def test_a_handle_comes_before_the_record_s_own_link():
    poster = entry("misc", handle="20.500.1/7", url="https://example.org/record/7")
    assert all(reference.rstrip(".").endswith("https://hdl.handle.net/20.500.1/7") for reference in cited(poster))


@pytest.mark.parametrize("style", styles.LABELS)
def test_right_to_left_words_are_isolated(style):
    mixed = work(title="BERT في البرك", language="ar", authors=("علي, حسن",), container_title="مجلة البرك", volume="7")
    html = styles.html(mixed, style)
    for words in ("BERT في البرك", "حسن علي", "مجلة البرك"):
        assert f'<bdi dir="rtl">{words}</bdi>' in html.replace("<i>", "").replace("</i>", "")
    assert "bdi" not in styles.html(work(**PAPER), style)


def test_an_isolate_encloses_a_title_whose_italics_turn():
    html = styles.html(work("book", title="عن <i>Lemna</i> اليوم"), "apa")
    assert '<bdi dir="rtl"><i>عن </i>Lemna<i> اليوم</i></bdi>' in html


def test_zotero_is_given_the_proceedings_and_no_false_abstract(tmp_path):
    paper = "@inproceedings{a, author={{Fen Trust, Mud Unit}}, title={At $10^{-3}$}, booktitle={Ponds}, year=2020,"
    site = laboratory.site_of(tmp_path, {"records/a.bib": paper + "eventtitle={Wetland Days}}"})
    page = laboratory.document(site, "publications/*.html")
    tags = {tag.get("name") or tag.get("property"): tag.get("content") for tag in page.xpath("//meta")}
    assert (tags["citation_inbook_title"], tags["citation_conference_title"]) == ("Ponds", "Ponds")
    assert (tags["citation_title"], tags["citation_author"]) == ("At 10⁻³", "Fen Trust Mud Unit")
    assert not {"description", "og:description", "citation_abstract"} & set(tags)


@pytest.mark.parametrize(
    "content",
    [
        "PMID- 1234567\nTI  - Reeds.\nFAU - Voss, Ida\nDP  - 2020\nPT  - Review\nJT  - Pond Letters\n",
        'Authors,Title,Year,Source title,Document Type,Source,EID\n"Voss I.",Reeds,2020,Pond Letters,Review,Scopus,2\n',
        "TY  - JOUR\nAU  - Voss, Ida\nTI  - Reeds\nT2  - Pond Letters\nPY  - 2020\nM3  - Review\nER  - \n",
    ],
)
def test_a_review_article_is_no_review_of_a_book_in_anything_that_a_visitor_copies(content):
    article = saved(content)
    assert cited(article)[0] == "Voss, I. (2020). Reeds. Pond Letters."
    assert "review" not in f"{cited(article)} {csl.item(article)} {bibtex.entry(article)}".lower()
    assert csl.item(article, custom=True)["genre"] == saved(bibtex.entry(article, custom=True)).genre == "Review"


PROCEEDINGS = {"eventtitle": "Wetland Days", "pages": "27--34"}
DATABASE = {"school": "Fen College", "journal": "All Theses"}


@pytest.mark.parametrize(
    ("style", "kind", "fields", "ending"),
    [
        ("apa", "article", {"volume": "3", "number": "2", "pages": "5--9"}, "Reeds (Vol. 3, No. 2, pp. 5–9)."),
        ("apa", "book", {"volume": "Beiheft 2"}, "Reeds (Beiheft 2)."),
        ("apa", "book", {"volume": "XIV b"}, "Reeds (Vol. XIV b)."),
        ("apa", "inproceedings", PROCEEDINGS, "Reeds. Wetland Days, 27–34."),
        ("apa", "phdthesis", {"number": "FT-7"}, "Reeds (Publication No. FT-7) [PhD thesis]."),
        ("apa", "incollection", {"booktitle": 'The "mud" book'}, "In The “mud” book."),
        ("chicago", "article", ARTICLE | {"date": "2020-06-07"}, "Pond Letters 3 (June)."),
        ("ieee", "article", ARTICLE | {"number": "5-6"}, "vol. 3, no. 5–6, 2020."),
        ("ieee", "patent", {"type": "patentus", "number": "1234"}, "“Reeds,” U.S. patent 1234, 2020."),
        ("mla", "article", ARTICLE | {"number": "5-6"}, "vol. 3, nos. 5-6, 2020."),
        ("mla", "thesis", {}, "Reeds. 2020. Thesis."),
        ("mla", "phdthesis", DATABASE, "Ida. Reeds. 2020. Fen College, PhD thesis."),
        ("vancouver", "phdthesis", DATABASE, "Reeds [PhD thesis]. Fen College; 2020."),
        ("vancouver", "patent", {"type": "patentus", "number": "1234"}, "Reeds. 2020. U.S. patent 1234."),
        ("vancouver", "article", {"journal": "J. Pond Sci. B"}, "Reeds. J Pond Sci B. 2020."),
        ("vancouver", "article", {"journal": "Ponds.org"}, "Reeds. Ponds.org. 2020."),
        ("vancouver", "article", ARTICLE | {"pmid": "1234567"}, "2020;3. PubMed PMID: 1234567."),
    ],
)
def test_each_fact_is_given_once_and_in_its_place(style, kind, fields, ending):
    assert styles.reference(entry(kind, **fields), style).plain[-len(ending) :] == ending


def test_a_talk_has_the_date_of_its_meeting_and_not_of_its_upload():
    talk = work("speech", event_title="Wetland Days", event_date=Date(2020, 7, 10), issued=Date(2020, 9, 21))
    assert "(2020, July 10)" in cited(talk)[0]
