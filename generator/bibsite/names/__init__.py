"""Names of people and organisations, as a record spells them."""

from bibsite.names.dress import without_emails
from bibsite.names.lists import parse_field, parse_list, parse_literal
from bibsite.names.name import EAST_ASIAN, OTHERS, TIE, Credit, Mark, Name
from bibsite.names.parts import PARTICLES
from bibsite.names.single import detailed, of, organisation, parse
from bibsite.names.suspects import is_impossible

__all__ = [
    "EAST_ASIAN", "OTHERS", "PARTICLES", "TIE", "Credit", "Mark", "Name", "detailed", "is_impossible", "of",
    "organisation", "parse", "parse_field", "parse_list", "parse_literal", "without_emails",
]  # fmt: skip
