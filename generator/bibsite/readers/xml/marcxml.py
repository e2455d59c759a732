"""MARCXML and MarcXchange."""

from bibsite.model import Record
from bibsite.problems import Place
from bibsite.readers.marc import bibliographic
from bibsite.readers.marc.fields import Entry, Field
from bibsite.readers.xml.element import Element


def recognises(element: Element) -> bool:
    return element.name == "record" and bool(element["datafield"] or element["controlfield"] or element["leader"])


def record(element: Element, place: Place) -> Record | None:
    if element.get("type") in ("Authority", "Holdings", "Classification", "Community"):
        return None
    # Positions count in these, so their spaces stay.
    fields = [Field("LDR", data=leader.raw.text or "") for leader in element.all("leader")]
    fields += (Field(field.get("tag"), data=field.raw.text or "") for field in element.all("controlfield"))
    for field in element.all("datafield"):
        subfields = tuple((subfield.get("code"), subfield.markup) for subfield in field)
        fields.append(Field(field.get("tag"), (field.get("ind1") or " ") + (field.get("ind2") or " "), subfields))
    return bibliographic.record(Entry(fields), place, "marcxml")
