import json

import pytest

from bibsite import merge
from support import read


def crossref(**fields):
    item = {"DOI": "10.5555/a", "type": "journal-article", "title": ["Reeds"]}
    return json.dumps(item | {name.replace("_", "-"): value for name, value in fields.items()})


def openalex(**fields):
    return json.dumps({"doi": "10.5555/a", "title": "Reeds", "authorships": [], "is_retracted": True} | fields)


def medline(type_):
    return f"PMID- 7\nTI  - Reeds.\nLID - 10.5555/a [doi]\nPT  - Journal Article\nPT  - {type_}\nJT  - Fens\n"


def titled(title):
    return f"@article{{a, title = {{{title}}}}}"


PUBMED = (
    "<PubmedArticle><MedlineCitation><PMID>7</PMID><Article><ArticleTitle>Reeds</ArticleTitle><PublicationTypeList>"
    "<PublicationType>Retracted Publication</PublicationType></PublicationTypeList></Article></MedlineCitation>"
    "</PubmedArticle>"
)
CASES = {
    "OpenAlex": ("a.json", openalex(), True),
    "OpenAlex's no is no denial": ("a.json", openalex(is_retracted=False), None),
    "OpenAlex's notice": ("a.json", openalex(type="retraction"), False),
    "a notice by its title": ("a.json", openalex(title="Retraction Note: Reeds"), False),
    "a paper on muscles": ("a.json", openalex(title="Retraction of the tongue in toads"), True),
    "Crossref": ("a.json", crossref(updated_by=[{"DOI": "10.5555/b", "type": "retraction"}]), True),
    "Crossref, in place": ("a.json", crossref(update_to=[{"DOI": "10.5555/A", "type": "retraction"}]), True),
    "Crossref's notice": ("a.json", crossref(update_to=[{"DOI": "10.5555/b", "type": "retraction"}]), False),
    "Ovid's remark": ("a.bib", titled("Reeds. [Retraction in Ponds. 2005;18:1]"), True),
    "a translated title": ("a.bib", titled("[Retraction in the tongue of toads]"), None),
    "a correction": ("a.json", crossref(updated_by=[{"DOI": "10.5555/b", "type": "correction"}]), None),
    "MEDLINE": ("a.nbib", medline("Retracted Publication"), True),
    "MEDLINE's notice": ("a.nbib", medline("Retraction of Publication"), False),
    "PubMed": ("a.xml", PUBMED, True),
    "Web of Science": ("a.txt", "PT J\nAU Voss, I\nTI Reeds\nDT Article; Retracted Publication\nER\n", True),
    "its BibTeX": ("a.bib", "@article{a, Title = {Reeds}, Type = {Article; Retracted Publication}}", True),
    "Scopus": ("a.json", json.dumps({"dc:title": "Reeds", "eid": "2", "subtypeDescription": "Retracted"}), True),
    "its table": ("a.csv", "Authors,Title,Year,Document Type\nVoss I.,Reeds,2020,Retracted\n", True),
    "its RIS": ("a.ris", "TY  - JOUR\nTI  - Reeds\nM3  - Retracted\nDB  - Scopus\nER  - \n", True),
    "a column": ("a.csv", "Authors,Title,Year,Retracted\nVoss I.,Reeds,2020,yes\n", True),
    "a column's no": ("a.csv", "Authors,Title,Year,is_retracted\nVoss I.,Reeds,2020,False\n", None),
    "a publisher's title": ("a.bib", titled("RETRACTED ARTICLE: Reeds"), True),
    "an index's title": ("a.bib", titled("Reeds (Retracted article. See vol. 7, pg. 3, 2020)"), True),
    "a paper on retractions": ("a.bib", titled("Retracted papers: a survey"), None),
    "the owner": ("a.md", "---\ntitle: 'Retraction: a history'\nretracted: true\n---\n", True),
    "the owner's date": ("a.md", "---\ntitle: Reeds\nretracted: 2021-03-01\n---\n", True),
    "the owner's no": ("a.md", "---\ntitle: 'RETRACTED: Reeds'\nretracted: false\n---\n", False),
}


@pytest.mark.parametrize(("name", "text", "expected"), CASES.values(), ids=list(CASES))
def test_what_a_record_says_of_a_retraction(name, text, expected):
    (record,), problems = read(text.encode(), name)
    assert (record.retracted, [problem for problem in problems if problem.severity != "doubt"]) == (expected, [])


@pytest.mark.parametrize(("type_", "expected"), [("Review", True), ("Retraction of Publication", False)])
def test_one_record_is_enough_unless_another_knows_it_for_a_notice(type_, expected):
    records = [*read(openalex().encode(), "a.json")[0], *read(medline(type_).encode(), "b.nbib")[0]]
    assert [work.retracted for work in merge.into_works(records, print)] == [expected]
