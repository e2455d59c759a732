import hashlib

from msgspec import structs

from bibsite import merge
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.merge.fingerprint import fingerprint
from bibsite.model import Grant, Licence, Link, Prose, Record, Relation, Ruling, Unit
from bibsite.names import Credit, Name
from bibsite.problems import Place
from bibsite.text import Text

WORDS = """
    type genre status container_title container_short series series_number volume issue pages page_count chapter number
    edition version publisher publisher_place event_title event_place language url award format key
"""
NAME = Name(family="Voss", given="Ida", particle="de", suffix="Jr.", organisation=True)
CREDIT = Credit(
    name=NAME, orcid="o", ids=("i",), affiliations=("a",), marks=("*",), role="r", spellings=(NAME,), person="p"
)
DATE = Date(year=2020, month=3, day=4, circa=True, until=(2021, 5))
DOI = Identifier(scheme="doi", value="10.5555/reeds")
LINK = Link(kind="pdf", url="u", label="l", written="w", file="f")
# Every field of the first release has a value.
FULL = Record(
    **{field: field for field in WORDS.split()},
    **dict.fromkeys(("title", "original_title", "abstract", "note", "award_note"), Text(plain="Reeds", marked="m")),
    **dict.fromkeys(("authors", "editors", "translators", "contributors"), (CREDIT, Credit(Name("Brandt")))),
    **dict.fromkeys(("issued", "event_date", "original_date"), DATE),
    **dict.fromkeys(("more_authors", "open_access", "selected", "hidden"), True),
    **dict.fromkeys(("keywords", "isbns", "issns", "collections", "other_keys", "old_addresses"), ("b", "a")),
    **dict.fromkeys(("custom", "private"), (("shelf", "3"),)),
    identifiers=(DOI,),
    relations=(Relation(kind="haspreprint", target=DOI),),
    links=(LINK,),
    licence=Licence(name="n", url="u"),
    grants=(Grant(name="n", funder="f", number="1", id="i"),),
    units=(Unit(name="n", short="s", id="i"),),
    reporting_year=2021,
    body=Prose(html="<p>x</p>", files=(LINK,)),
    annotations=(("remark", Text("x")),),
    place=Place("a.bib", 7),
    ruling=Ruling(key="k", same_as=("s",), distinct_from=("d",), aliases=("a",)),
)


def test_it_is_what_the_first_release_encoded():
    """Published links depend on this very value, which version 0.1.0 gave."""
    assert hashlib.sha256(fingerprint(FULL)).hexdigest()[:16] == "04689d62e8ddecd3"


def test_it_ignores_later_fields_and_the_place():
    assert fingerprint(structs.replace(FULL, unread=("C1",), place=Place("b.bib", 1))) == fingerprint(FULL)
    assert fingerprint(structs.replace(FULL, language="de")) != fingerprint(FULL)


def test_works_that_differ_only_in_a_later_field_get_addresses_of_their_own():
    bare = Record(title=Text("Editorial"), format="ris", place=Place("a.ris", 1))
    other = structs.replace(bare, unread=("C1",), place=Place("a.ris", 9))
    one, two = merge.into_works([bare, other], lambda problem: None)
    assert one.slug != two.slug
