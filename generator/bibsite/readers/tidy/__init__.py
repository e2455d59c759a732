"""The finishing step: what holds for a record in any format, so that no reader has to see to it."""

from msgspec import structs

from bibsite.model import Record
from bibsite.problems import Problem, Unreadable
from bibsite.readers.tidy import bylines, capitals, doubts, identity, numbers, retraction, wording
from bibsite.readers.tidy.identity import link
from bibsite.readers.values import Remarks, licences

__all__ = ["link", "tidy"]


def tidy(record: Record) -> list[Record | Problem]:
    """The record as the later stages expect it, after any warnings and doubts about it."""
    remarks = Remarks(record.place)
    fields = structs.asdict(record)
    wording.tidy(fields)
    bylines.tidy(fields)
    identity.tidy(fields, remarks)
    numbers.tidy(fields)
    retraction.tidy(fields)
    capitals.tidy(fields)
    if record.licence:
        fields["licence"], is_open = licences.settled(record.licence)
        if record.open_access is None:
            fields["open_access"] = is_open
    fields["unread"] = ()  # only the doubt needs them, and two records that differ in nothing else are copies
    tidied = Record(**fields)
    if not (tidied.title or tidied.identifiers or tidied.ruling):
        if not (tidied.authors or tidied.editors or tidied.venue or tidied.url or tidied.note):
            raise Unreadable("this record has no title, author or identifier; add a title or remove the record")
        remarks.warn("no-title", "this record has no title; add one")
    doubted = (*doubts.damage(tidied), *doubts.guesses(record), *doubts.passed_over(tidied, record.unread))
    return [*remarks.problems, *doubted, tidied]
