"""MARCXML and MarcXchange."""

from collections.abc import Iterator

from bibsite.model import Record
from bibsite.readers.base import Remarks
from bibsite.readers.formats.marc import bibliographic
from bibsite.readers.formats.marc.fields import Entry, Field
from bibsite.scanners.xml.element import Element

NAMES = "record"


def recognises(element: Element) -> bool:
    return element.name == "record" and bool(element["datafield"] or element["controlfield"] or element["leader"])


def read(element: Element, remarks: Remarks) -> Iterator[Record]:
    if element.get("type") in ("Authority", "Holdings", "Classification", "Community"):
        return
    # Positions count in these, so their spaces stay.
    fields = [Field("LDR", data=leader.raw.text or "") for leader in element.all("leader")]
    fields += (Field(field.get("tag"), data=field.raw.text or "") for field in element.all("controlfield"))
    for field in element.all("datafield"):
        subfields = tuple((subfield.get("code"), subfield.markup) for subfield in field)
        indicators = "".join(field.get(name).strip("_#\\")[:1] or " " for name in ("ind1", "ind2"))
        fields.append(Field(field.get("tag"), indicators, subfields))
    yield from bibliographic.read(Entry(fields), remarks, "marcxml")
