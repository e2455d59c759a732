"""A record that `bibsite import` made of a typed reference. It is a guess, so it outranks no other record."""

from collections.abc import Iterator

from msgspec import structs

from bibsite import text
from bibsite.problems import Problem
from bibsite.readers.base import Item
from bibsite.readers.formats.markdown.record import record
from bibsite.readers.formats.markdown.sheet import Sheet
from bibsite.readers.values import flag


def typed(sheet: Sheet, markdown: str) -> Iterator[Item]:
    written, unsure = text.squeeze(sheet.one("typed").text), sheet.one("unsure")
    divided = record(sheet, markdown, "typed")
    if not (unsure and written) or flag(unsure) is False or divided.hidden:
        yield divided
        return
    why = "" if flag(unsure) else f" ({unsure.plain[:100]})"
    message = f"this reference may be wrongly divided{why}; correct its fields, then delete the line `unsure:`"
    yield Problem("doubt", "unsure-reference", sheet.place, message, field="as_typed")
    yield structs.replace(divided, as_typed=written)
