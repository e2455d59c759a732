"""Tell apart the files that hold other files: archives, and the documents of office programs."""

from io import BytesIO
from typing import Literal

Kind = Literal["", "zip", "gzip", "xlsx", "xls", "ods", "word", "locked", "office"]

ARCHIVES = ("zip", "gzip")
_ZIP, _GZIP, _OLE = (b"PK\x03\x04", b"PK\x05\x06"), b"\x1f\x8b\x08", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
# By the streams of Office's older files. A Word file may embed a workbook, so it comes first.
_STREAMS: dict[str, Kind] = {
    "WordDocument": "word",
    "PowerPoint Document": "office",
    "EncryptedPackage": "locked",
    "Workbook": "xls",
    "Book": "xls",
}


def is_one(opening: bytes) -> bool:
    return opening.startswith((*_ZIP, _GZIP, _OLE))


def kind(name: str, data: bytes) -> Kind:
    """Empty for any other file. The name counts only when damage has taken the list of contents."""
    if data.startswith(_GZIP):
        return "gzip"
    if data.startswith(_OLE):
        held = (kind for stream, kind in _STREAMS.items() if f"{stream}\0".encode("utf-16-le") in data)
        return next(held, "xls" if name.lower().endswith(".xls") else "office")
    return _zipped_kind(name.lower(), data) if data.startswith(_ZIP) else ""


def _zipped_kind(name: str, data: bytes) -> Kind:
    import zipfile

    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            parts = set(archive.namelist())
            media_type = archive.open("mimetype").read(100) if "mimetype" in parts else b""
    except Exception:  # damage, of which whoever opens the file will tell
        if name.endswith(".zip"):
            return "zip"
        parts = {part for part in ("xl/workbook.xml", "word/document.xml", "mimetype") if part.encode() in data}
        media_type = data[:200]  # which is stored first, and as it is
    if "mimetype" in parts:
        if b"opendocument.spreadsheet" in media_type or name.endswith(".ods"):
            return "ods"
        return "word" if b"opendocument.text" in media_type else "office"
    if any(part.startswith("xl/workbook") for part in parts):
        return "xlsx"
    if any(part.startswith("word/document") for part in parts):
        return "word"
    return "office" if "[Content_Types].xml" in parts else "zip"
