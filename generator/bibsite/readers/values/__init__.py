"""The one reading of each kind of value, for all formats. A format says which field is which kind, and calls these."""

from bibsite.readers.base import Remarks
from bibsite.readers.values.bylines import (
    deposited_name,
    described,
    is_nobody,
    literal_name,
    name_field,
    name_list,
    name_parts,
)
from bibsite.readers.values.days import date, date_parts, issued, span
from bibsite.readers.values.flags import flag, hidden, yes_or_no
from bibsite.readers.values.funding import eu_grant, grant, grants, slashed_grant
from bibsite.readers.values.licences import labels_open_copy, licence, open_access, rights
from bibsite.readers.values.links import addresses, is_pdf, link_kind, page_and_pdfs
from bibsite.readers.values.numbers import full_pages, pages
from bibsite.readers.values.privacy import is_private
from bibsite.readers.values.schemes import identifier, labelled, own_scheme, relation, scheme
from bibsite.readers.values.subjects import keywords
from bibsite.readers.values.terms import available, term

__all__ = [
    "Remarks", "addresses", "available", "date", "date_parts", "deposited_name", "described", "eu_grant", "flag",
    "full_pages", "grant", "grants", "hidden", "identifier", "is_nobody", "is_pdf", "is_private", "issued", "keywords",
    "labelled", "labels_open_copy", "licence", "link_kind", "literal_name", "name_field", "name_list", "name_parts",
    "open_access", "own_scheme", "page_and_pdfs", "pages", "relation", "rights", "scheme", "slashed_grant", "span",
    "term", "yes_or_no",
]  # fmt: skip
