"""Invented PDFs."""

from io import BytesIO

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject


def pdf(text, password="", **metadata):
    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, content, data = PdfWriter(), StreamObject(), BytesIO()
    page = writer.add_blank_page(600, 800)
    font = named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = named(Font=named(F=font))
    lines = "".join(f"<{line.encode().hex()}> Tj 0 -14 Td " for line in text.split("\n"))
    content.set_data(f"BT /F 10 Tf 20 780 Td {lines}ET".encode())
    page.replace_contents(content)
    writer.add_metadata({f"/{key}": value for key, value in metadata.items()})
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(data)
    return data.getvalue()
