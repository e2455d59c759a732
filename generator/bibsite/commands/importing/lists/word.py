"""A Word file's paragraphs, and the codes of the fields that reference managers left in it."""

import re
import zipfile
import zlib
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple

from lxml import etree

from bibsite import limits
from bibsite.commands.importing.lists.blocks import Block, Builder, Run
from bibsite.problems import Unreadable

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_MENDELEY_TAG = "MENDELEY_CITATION_v3_"
_SIGNS = {"tab": " ", "noBreakHyphen": "-"}
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rPr")


class Document(NamedTuple):
    blocks: list[Block]
    codes: list[str]


@dataclass
class _Field:
    code: str = ""


def read(data: bytes) -> Document:
    if data.startswith(_OLD_OR_LOCKED):
        raise Unreadable("this Word file has a password or the old .doc format; save it as .docx, with no password")
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            names = sorted(archive.namelist())
            main = next((name for name in names if re.fullmatch(r"word/document\d*\.xml", name)), "word/document.xml")
            styles = _part(archive, "word/styles.xml") if "word/styles.xml" in names else None
            reader = _Reader(styles)
            for name in (main, *(name for name in names if name in ("word/footnotes.xml", "word/endnotes.xml"))):
                relations = name.replace("word/", "word/_rels/") + ".rels"
                links = _part(archive, relations) if relations in names else ()
                reader.targets = {link.get("Id", ""): link.get("Target", "") for link in links}
                reader.read(_part(archive, name), "", in_row=False)
    except (
        zipfile.BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        EOFError,
        KeyError,
        RuntimeError,
        ValueError,
    ) as fault:
        raise Unreadable("this Word file is damaged or cut off; open it in Word and save it again") from fault
    return Document(reader.builder.blocks, reader.codes)


def _part(archive: zipfile.ZipFile, name: str) -> etree._Element:
    if archive.getinfo(name).file_size > limits.FILE_BYTES:
        raise Unreadable("this Word file unpacks to more than the limit of 256 MB; split it")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(name), parser)


class _Reader:
    def __init__(self, styles: etree._Element | None) -> None:
        self.builder = Builder()
        self.codes: list[str] = []
        self.targets: dict[str, str] = {}
        self.styles = {_attribute(style, "styleId"): style for style in (() if styles is None else styles)}
        self._open: list[_Field] = []
        self._cites = False

    def read(self, element: etree._Element, link: str, in_row: bool) -> None:
        """A table's row is one block, unless its cells hold whole lists."""
        name = _name(element)
        if name in _UNSEEN:
            return
        if name == "r":
            self._run(element, link)
            return
        if name == "hyperlink":
            link = self.targets.get(_attribute(element, "id"), "")
        elif name == "fldSimple":
            link = _target(_attribute(element, "instr")) or link
            self._keep(_attribute(element, "instr"))
        elif name == "tag" and (tag := _attribute(element, "val")).startswith(_MENDELEY_TAG):
            self._keep(f"ADDIN CSL_CITATION {_decoded(tag.removeprefix(_MENDELEY_TAG))}")
        is_row = name == "tr" and _is_entry(element)
        for child in element:
            self.read(child, link, in_row or is_row)
        if name == "p" and in_row:
            self.builder.end_line()
        elif name == "p" or is_row:
            is_item = is_row or element.find("{*}pPr/{*}numPr") is not None
            self.builder.end_block(self._level(element), is_item, self._cites)
            self._cites = False

    def _run(self, run: etree._Element, link: str) -> None:
        link = link or next(filter(None, (_target(field.code) for field in self._open)), "")
        for child in run:
            name = _name(child)
            if (name == "t" or name in _SIGNS) and not self._has(run, "vanish"):
                self.builder.add(
                    Run(_SIGNS.get(name, child.text or ""), self._has(run, "i"), self._has(run, "b"), link)
                )
            elif name in ("br", "cr"):
                if not self.builder.end_line():
                    self.builder.end_block()
            elif name == "instrText" and self._open:
                self._open[-1].code += child.text or ""
            elif name == "fldChar":
                self._field(child)
            else:  # such as a text box
                self.read(child, link, in_row=False)

    def _field(self, mark: etree._Element) -> None:
        """EndNote puts a long record beside the field's code, in Base64."""
        if _attribute(mark, "fldCharType") == "begin":
            self._open.append(_Field(_decoded(mark.findtext("{*}fldData") or "")))
        elif _attribute(mark, "fldCharType") == "end" and self._open:
            self._keep(self._open.pop().code)

    def _keep(self, code: str) -> None:
        if "CSL_CITATION" in code or "<EndNote>" in code:
            self.codes.append(code)
            self._cites = True

    def _has(self, run: etree._Element, switch: str) -> bool:
        style = self.styles.get(_attribute(run.find("{*}rPr/{*}rStyle"), "val") or "?")
        for holder in (run, style):
            if holder is not None and (setting := holder.find(f"{{*}}rPr/{{*}}{switch}")) is not None:
                return _attribute(setting, "val") not in ("0", "false", "off")
        return False

    def _level(self, paragraph: etree._Element) -> int:
        """A style's name is English in every language's Word, and its id is not."""
        key = _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
        name = _attribute(self.styles[key].find("{*}name"), "val") if key and key in self.styles else key
        heading = re.fullmatch(r"(?i)heading ?([1-6])", name)
        return int(heading[1]) if heading else 0


def _is_entry(row: etree._Element) -> bool:
    """A row with one cell of text only lays out a heading or a paragraph."""
    cells = [cell for cell in row.findall("{*}tc") if cell.find(".//{*}t") is not None]
    return len(cells) > 1 and all(len(cell.findall("{*}p")) <= 3 for cell in cells)


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: etree._Element | None, name: str) -> str:
    """In any namespace, since "strict" files have others."""
    pairs = () if element is None else element.items()
    return next((str(value) for key, value in pairs if str(key).rpartition("}")[2] == name), "")


def _target(code: str) -> str:
    link = re.match(r'\s*HYPERLINK\s+"([^"]+)"', code)
    return link[1] if link else ""


def _decoded(base64: str) -> str:
    with suppress(ValueError):
        return b64decode(base64).decode(errors="replace").strip("\0")
    return ""
