"""The same written value reads the same in every format that can hold it."""

import csv
import io
import json
from xml.sax.saxutils import escape

import pytest

from bibsite.dates import Date
from bibsite.model import Licence
from support import read

DC = 'xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/"'


def table(cells):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(zip(*cells, strict=True))
    return out.getvalue()


def lines(before, after=""):
    return lambda slots: before + "".join(slot.replace("@", value) + "\n" for slot, value in slots) + after


def xml(before, after):
    return lambda slots: lines(before, after)([(slot, escape(value)) for slot, value in slots])


def members(before, after, between=","):
    return lambda slots: before + between.join(slot.replace("@", json.dumps(value)) for slot, value in slots) + after


def slots(pattern, **names):
    return {kind: pattern.replace("%s", name) for kind, name in names.items()}


def same(*kinds):
    return {kind: kind for kind in kinds}


def marc(tag, code):
    return f'<datafield tag="{tag}" ind1=" " ind2=" "><subfield code="{code}">@</subfield></datafield>'


COMMON = same("title", "author", "date", "doi", "url", "keywords", "volume", "pages", "type")
# Each format's file name, how a record is put together, and where each kind of value goes. "@" stands for the value.
FORMATS = {
    "bibtex": (
        "a.bib",
        lines("@misc{a,\n", "}"),
        slots("%s = {@},", **COMMON, **same("hidden"), venue="journal", licence="license"),
    ),
    "ris": (
        "a.ris",
        lines("TY  - JOUR\n", "ER  - \n"),
        slots("%s  - @", title="TI", author="AU", date="PY", doi="DO", url="UR", keywords="KW", volume="VL")
        | slots("%s  - @", pages="SP", venue="JF", type="M3"),
    ),
    "endnote": (
        "a.enw",
        lines("%0 Journal Article\n"),
        slots("%%s @", title="T", author="A", date="D", doi="R", url="U", keywords="K", volume="V", pages="P")
        | slots("%%s @", venue="J", type="9"),
    ),
    "refworks": (
        "a.txt",
        lines("RT Journal Article\n"),
        slots("%s @", title="T1", author="A1", date="YR", doi="DO", url="UL", keywords="K1", volume="VO", pages="SP")
        | {"venue": "JF @"},
    ),
    "wos": (
        "a.txt",
        lines("FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\n", "ER\n\nEF\n"),
        slots("%s @", title="TI", author="AF", date="PY", doi="DI", keywords="DE", volume="VL", pages="BP")
        | slots("%s @", venue="SO", type="DT"),
    ),
    "medline": (
        "a.nbib",
        lines("PMID- 1\n"),
        slots("%s- @", title="TI  ", author="FAU ", date="DP  ", keywords="OT  ", volume="VI  ", pages="PG  ")
        | {"venue": "JT  - @", "type": "PT  - @", "doi": "AID - @ [doi]"},
    ),
    "csv": ("a.csv", table, COMMON | same("hidden", "licence", "venue")),
    "markdown": (
        "a.md",
        members("---\n", "\n---\n", "\n"),
        slots("%s: @", **COMMON | {"author": "authors"}, **same("hidden", "licence", "venue")),
    ),
    "csl-json": (
        "a.json",
        members('[{"id": "a", "type": "article-journal",', "}]"),
        slots('"%s": @', **same("title", "volume"), doi="DOI", url="URL", keywords="keyword", pages="page")
        | {"author": '"author": @', "date": '"issued": {"raw": @}', "venue": '"container-title": @'},
    ),
    "zotero": (
        "a.json",
        members('[{"key": "ABCD2345", "version": 1, "data": {"itemType": "journalArticle",', "}}]"),
        slots('"%s": @', **same("title", "date", "url", "volume", "pages"), doi="DOI", venue="publicationTitle")
        | {"licence": '"rights": @', "keywords": '"tags": [{"tag": @}]'},
    ),
    "cff": (
        "CITATION.cff",
        members("cff-version: 1.2.0\n", "\n", "\n"),
        slots("%s: @", **same("title", "doi", "url"), date="date-released", licence="license")
        | {"keywords": "keywords: [@]"},
    ),
    "dc": (
        "a.xml",
        xml(f"<oai_dc:dc {DC}>", "</oai_dc:dc>"),
        slots("<dc:%s>@</dc:%s>", **same("title", "date", "type"), author="creator", doi="identifier")
        | slots("<dc:%s>@</dc:%s>", keywords="subject", licence="rights"),
    ),
    "mods": (
        "a.xml",
        xml('<mods xmlns="http://www.loc.gov/mods/v3">', "</mods>"),
        {
            "title": "<titleInfo><title>@</title></titleInfo>",
            "author": '<name type="personal"><namePart>@</namePart></name>',
            "date": "<originInfo><dateIssued>@</dateIssued></originInfo>",
            "doi": '<identifier type="doi">@</identifier>',
            "url": "<location><url>@</url></location>",
            "keywords": "<subject><topic>@</topic></subject>",
            "licence": "<accessCondition>@</accessCondition>",
            "type": "<genre>@</genre>",
            "venue": '<relatedItem type="host"><titleInfo><title>@</title></titleInfo></relatedItem>',
            "role": "<name><namePart>Quill, Bea</namePart><role><roleTerm>@</roleTerm></role></name>",
        },
    ),
    "datacite": (
        "a.xml",
        xml('<resource xmlns="http://datacite.org/schema/kernel-4">', "</resource>"),
        {
            "title": "<titles><title>@</title></titles>",
            "author": "<creators><creator><creatorName>@</creatorName></creator></creators>",
            "date": '<dates><date dateType="Issued">@</date></dates>',
            "doi": '<identifier identifierType="DOI">@</identifier>',
            "keywords": "<subjects><subject>@</subject></subjects>",
            "licence": "<rightsList><rights>@</rights></rightsList>",
            "type": '<resourceType resourceTypeGeneral="Text">@</resourceType>',
        },
    ),
    "eprints": (
        "a.xml",
        xml("<eprints><eprint><eprintid>1</eprintid>", "</eprint></eprints>"),
        slots("<%s>@</%s>", **same("title", "date", "keywords", "volume", "type"), doi="doi", url="official_url")
        | slots("<%s>@</%s>", pages="pagerange", venue="publication")
        | {
            "author": "<creators><item><name>@</name></item></creators>",
            "role": "<contributors><item><type>@</type><name>Quill, Bea</name></item></contributors>",
        },
    ),
    "crossref": (
        "a.xml",
        xml("<doi_record><crossref><journal><journal_article>", "</journal_article></journal></crossref></doi_record>"),
        {
            "title": "<titles><title>@</title></titles>",
            "author": "<contributors><person_name><surname>@</surname></person_name></contributors>",
            "date": "<publication_date><year>@</year></publication_date>",
            "doi": "<doi_data><doi>@</doi></doi_data>",
            "url": "<doi_data><resource>@</resource></doi_data>",
            "pages": "<pages><first_page>@</first_page></pages>",
        },
    ),
    "jats": (
        "a.xml",
        xml("<article><front><article-meta>", "</article-meta></front></article>"),
        {
            "title": "<title-group><article-title>@</article-title></title-group>",
            "author": "<contrib-group><contrib><string-name>@</string-name></contrib></contrib-group>",
            "date": "<pub-date><string-date>@</string-date></pub-date>",
            "doi": '<article-id pub-id-type="doi">@</article-id>',
            "keywords": "<kwd-group><kwd>@</kwd></kwd-group>",
            "volume": "<volume>@</volume>",
            "pages": "<page-range>@</page-range>",
        },
    ),
    "marcxml": (
        "a.xml",
        xml('<record xmlns="http://www.loc.gov/MARC21/slim">', "</record>"),
        {
            "title": marc(245, "a"),
            "author": marc(100, "a"),
            "date": marc(260, "c"),
            "doi": marc("024", "a").replace("</d", '<subfield code="2">doi</subfield></d').replace('1=" "', '1="7"'),
            "keywords": marc(653, "a"),
            "licence": marc(540, "a"),
            "role": marc(700, "e").replace("<s", '<subfield code="a">Quill, Bea</subfield><s'),
        },
    ),
}

READINGS = {
    "title": lambda record: record.title.plain,
    "author": lambda record: [credit.name.inverted for credit in record.authors],
    "date": lambda record: record.issued,
    "type": lambda record: (record.type, record.genre),
    "role": lambda record: [role for role in ("editors", "translators") if getattr(record, role)],
}
CC_BY = Licence("CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/")
# The kind of value, how it is written, what it is read as, and the kinds of any problems.
VALUES = [
    ("title", "<<Die>> Teiche von MÃ¼nster", "Die Teiche von Münster"),
    ("title", "Reeds of M�nster", "Reeds of M�nster", "suspect-value"),
    ("author", "de Marn, Tilde", ["de Marn, Tilde"]),
    ("author", "Möwe, RenÃ©e", ["Möwe, Renée"]),
    ("author", "Otis Brandt (he/him)", ["Brandt, Otis"]),
    ("author", "Voss, Ida; Brandt, Otis", ["Voss, Ida", "Brandt, Otis"]),
    ("author", "Ida R. Voss, Otis S. Brandt, Piet G. Aal", ["Voss, Ida R.", "Brandt, Otis S.", "Aal, Piet G."]),
    ("date", "2020-03-14", Date(2020, 3, 14)),
    ("date", "14 March 2020", Date(2020, 3, 14)),
    ("date", "43904", Date(2020, 3, 14)),
    ("date", "n.d.", None),
    ("date", "20x0", None, "bad-date"),
    ("date", "03/04/2020", Date(2020), "ambiguous-date"),
    ("doi", "https://doi.org/10.5555/reeds", "10.5555/reeds"),
    ("doi", 'doi:<a href="https://doi.org/10.5555/reeds">10.5555/reeds</a>', "10.5555/reeds"),
    ("doi", "[10.5555/reeds](https://doi.org/10.5555/reeds)", "10.5555/reeds"),
    ("url", "www.example.org/reeds", "https://www.example.org/reeds"),
    ("url", '<a href="https://example.org/reeds">Reeds</a>', "https://example.org/reeds"),
    ("licence", "CC-BY-4.0", CC_BY),
    ("licence", CC_BY.url, CC_BY),
    ("licence", "info:eu-repo/semantics/openAccess", None),
    ("hidden", "on", True),
    ("hidden", "nein", False),
    ("hidden", "perhaps", True, "bad-value"),
    ("keywords", "reeds; Reeds; mud", ("reeds", "mud")),
    ("role", "Hrsg.", ["editors"]),
    ("role", "trl", ["translators"]),
    ("volume", "Vol. 4", "4"),
    ("pages", "pp. 3 – 9", "3-9"),
    ("pages", "Paper 640", "640"),
    ("venue", "JOURNAL OF IEEE PONDS", "Journal of IEEE Ponds"),
    ("type", "Review", ("article-journal", "Review")),
    ("type", "Letter", ("article-journal", "Letter")),
    ("type", "Editorial", ("article-journal", "Editorial")),
]
# These formats do not read such a value as the others do. The test fails once one does, so that the list only shrinks.
DIFFERENT = {
    '<a href="https://example.org/reeds">Reeds</a>': {"markdown", "mods"},
}


@pytest.mark.parametrize("row", VALUES, ids=lambda row: f"{row[0]} {row[1]}")
def test_a_value_reads_the_same_in_every_format(row):
    kind, written, expected, *problems = row
    reading = READINGS.get(kind, lambda record: getattr(record, kind))
    results = {}
    for format, (name, compose, places) in FORMATS.items():
        if kind in places:
            given = {"title": "Reeds", "author": "Voss, Ida", "date": "2020", kind: written}
            (record,), said = read(compose([(places[key], given[key]) for key in given if key in places]), name)
            assert record.format == format
            results[format] = (reading(record), [problem.kind for problem in said])
    assert len(results) > 1
    different = {format: result for format, result in results.items() if result != (expected, problems)}
    assert different.keys() == DIFFERENT.get(written, set()), different
