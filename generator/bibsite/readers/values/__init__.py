"""The one reading of each kind of value, for all formats. A format says which field is which kind, and calls these."""

from bibsite.readers.values.bylines import deposited_name, is_nobody, name_field, name_list
from bibsite.readers.values.days import issued
from bibsite.readers.values.flags import hidden, yes_or_no
from bibsite.readers.values.funding import eu_grant, grant, grants
from bibsite.readers.values.licences import licence, open_access, rights
from bibsite.readers.values.links import addresses, is_pdf, link_kind
from bibsite.readers.values.numbers import pages
from bibsite.readers.values.remarks import Remarks
from bibsite.readers.values.schemes import identifier, own_scheme, relation, scheme
from bibsite.readers.values.subjects import keywords
from bibsite.readers.values.terms import available, term

__all__ = [
    "Remarks", "addresses", "available", "deposited_name", "eu_grant", "grant", "grants", "hidden", "identifier",
    "is_nobody", "is_pdf", "issued", "keywords", "licence", "link_kind", "name_field", "name_list", "open_access",
    "own_scheme", "pages", "relation", "rights", "scheme", "term", "yes_or_no",
]  # fmt: skip
