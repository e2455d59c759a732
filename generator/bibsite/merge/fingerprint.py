"""A record in the bytes from which the first release made its last tag, whatever fields the model has gained since.

Published links depend on these lists. Add nothing to them, and keep their order.
"""

from msgspec import Struct, msgpack, structs, to_builtins

from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import Grant, Licence, Link, Prose, Record, Relation, Ruling, Unit
from bibsite.names import Credit, Name
from bibsite.problems import Place
from bibsite.text import Text

# Written as lists, with every field.
_LISTED: dict[type, str] = {
    Identifier: "scheme value",
    Name: "family given particle suffix organisation",
    Place: "file line in_records",
    Text: "plain marked",
}
# Written by name, without the fields that have their default. "_" holds the name of the class.
_NAMED: dict[type, str] = {
    Credit: "name orcid ids affiliations marks role spellings person",
    Date: "year month day circa until",
    Grant: "name funder number id",
    Licence: "name url",
    Link: "kind url label written file",
    Prose: "html files",
    Record: """
        _ type genre title authors more_authors editors translators contributors issued status container_title
        container_short series series_number volume issue pages page_count chapter number edition version publisher
        publisher_place event_title event_place event_date original_title original_date abstract note keywords language
        identifiers isbns issns relations url links licence open_access grants units collections reporting_year award
        award_note selected hidden body custom annotations place format key other_keys old_addresses ruling private
    """,
    Relation: "kind target",
    Ruling: "key same_as distinct_from aliases",
    Unit: "name short id",
}


def fingerprint(record: Record) -> bytes:
    fields = _named(structs.replace(record, place=Place("")))
    # A record was always written as msgpack's long kind of map, which a dictionary of few fields is not.
    return (
        b"\xde" + len(fields).to_bytes(2) + b"".join(msgpack.encode(part) for pair in fields.items() for part in pair)
    )


def _as_released(value: object) -> object:
    if isinstance(value, tuple):
        return [_as_released(item) for item in value]
    if not isinstance(value, Struct):
        return value
    if type(value) in _LISTED:
        return [_as_released(getattr(value, field)) for field in _LISTED[type(value)].split()]
    return _named(value)


def _named(value: Struct) -> dict[str, object]:
    written = to_builtins(value)
    fields = (field for field in _NAMED[type(value)].split() if field in written)
    return {field: written[field] if field == "_" else _as_released(getattr(value, field)) for field in fields}
