"""What a PDF says of itself, in its metadata and on its first page."""

import logging
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pypdf

from bibsite import identifiers, limits
from bibsite.commands.importing.references.pointers import unpunctuated
from bibsite.identifiers import Identifier
from bibsite.problems import Unreadable
from bibsite.text.fold import words

_IDENTIFIER = re.compile(
    r"""(?P<doi> \b10\.\d{4,9}/ \n? (?:[^\s<>"]|(?<=[/-])\n|(?<=[a-z]\.)\n(?=\d{3}))+ )
    | \barxiv (?::[ ]?|\.org/abs/) (?P<arxiv> \d{4}\.\d{4,5} | [a-z.-]+/\d{7} ) (?P<stamp> v\d+[ ]+\[ )?""",
    re.I | re.X,
)
_XMP_IDENTIFIER = re.compile(r"""(?i)\b(?:\w+:doi|dc:identifier)(?:>(?:\s|<rdf:\w+>)*|=["'])([^<"']+)""")
_OWN_KEYS = ("doi", "wps-articledoi", "arxivid", "subject", "title", "identifier")
_REFERENCES = re.compile(r"(?im)^\W*\d*\W*(?:references|bibliography|literature cited|works cited|literatur\w*)\W*$")
_OWN_LABEL = re.compile(r"(?i)cite this|citation:|cite as|to link to this|reference format|digital object identifier")
_CITING = re.compile(
    r"""(?i: \b(?: see | cf | original[ ](?:article|paper|version)
    | (?:correction|erratum|reply|response)[ ]to | comment[ ]on
      | (?:data|code|software)\b.{0,60}\b(?:available|deposited|archived) | version[ ]of | based[ ]on ) \b )
    | (?m: ^[ ]* (?:\[\d+\]|\d{1,2}\.?) [ ]* [A-Z]\w* [.,]? [ ] [A-Z] [.,] )  # a numbered note that opens with a name
    | (?m: ^[ ]* \[\d+\] ) | \bet[ ]al\b | \b[A-Z]\.,?[ ]\(\d{4}\)""",
    re.X,
)
_HEAD_LINES = 25  # journals print much above a title
_TITLE_LINES = 5


class FirstPage(NamedTuple):
    declared: tuple[Identifier, ...]  # by the metadata, or by arXiv's stamp
    printed: tuple[Identifier, ...]  # on the page, with no sign of being cited
    cited: tuple[Identifier, ...]  # on the page, among such signs
    titles: tuple[str, ...]  # whatever could be its title, as `key` gives it; the highest and longest first
    text: str  # as `key` gives it


def key(text: str) -> str:
    """Only letters and digits, as a PDF's spaces and hyphens cannot be trusted."""
    return "".join(words(text))


def read(path: Path) -> FirstPage:
    text, metadata, xmp = _contents(path)
    text = _REFERENCES.split(unicodedata.normalize("NFKC", text[:50_000]))[0]
    stated = [value for name, value in metadata.items() if name in _OWN_KEYS] + _XMP_IDENTIFIER.findall(xmp)
    declared: list[Identifier] = []
    printed: list[Identifier] = []
    cited: list[Identifier] = []
    for value in stated:
        declared += [own for own, match in _identifiers(value) if not _CITING.search(value, 0, match.start())]
    for identifier, match in _identifiers(text):
        (declared if match["stamp"] else cited if _is_cited(text, match) else printed).append(identifier)
    titles = (*_titles(text), key(metadata.get("title", "")))
    return FirstPage(_once(declared), _once(printed), _once(cited), titles, key(text))


def _once(group: list[Identifier]) -> tuple[Identifier, ...]:
    return tuple(dict.fromkeys(group))


def _contents(path: Path) -> tuple[str, dict[str, str], str]:
    """The first page's text, the metadata by lower-case key, and the XMP packet."""
    if path.stat().st_size > limits.FILE_BYTES:
        raise Unreadable("this file is over the limit of 256 MB; link to it instead")
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    with path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
        if b"%PDF" not in stream.read(1024):
            raise Unreadable("this is no PDF, though it is named like one; download it again")
        try:
            reader = pypdf.PdfReader(stream)
            text = reader.pages[0].extract_text()
        except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError) as fault:
            raise Unreadable("this PDF is encrypted; attach it by hand, with `pdf:` in a Markdown record") from fault
        except Exception as fault:  # on a damaged file, pypdf raises errors of any class
            raise Unreadable("this PDF is damaged or cut off; download or save it again") from fault
        metadata, xmp = {}, ""
        with suppress(Exception):  # the page is enough
            if info := reader.metadata:
                metadata = {name.lstrip("/").lower(): str(info[name]) for name in info}
            xmp = reader.root_object["/Metadata"].get_data().decode(errors="replace")  # type: ignore[attr-defined]
    return text, metadata, xmp


def _identifiers(text: str) -> Iterator[tuple[Identifier, re.Match[str]]]:
    for match in _IDENTIFIER.finditer(text):
        scheme = "doi" if match["doi"] else "arxiv"
        if identifier := identifiers.parse(scheme, unpunctuated(match[scheme].replace("\n", ""))):
            yield identifier, match


def _is_cited(text: str, match: re.Match[str]) -> bool:
    """Whether it stands in a sentence or a note. A paper's own stands alone, or in the journal's line."""
    *above, line = text[max(0, match.start() - 400) : match.start()].split("\n")
    context = "\n".join((*above[-2:], line))
    if _OWN_LABEL.search(context):
        return False
    line += text[match.end() : match.end() + 200].partition("\n")[0]
    is_sentence = sum(word.isalpha() and word.islower() for word in line.split()) > 3
    return is_sentence or bool(_CITING.search(context))


def _titles(text: str) -> Iterator[str]:
    """Runs of whole lines above the abstract, save those that only continue a line or are continued."""
    head = re.split(r"(?im)^\W*(?:abstract|\d?\W*introduction\W*$)", text)[0]
    lines = [line.strip() for line in head.split("\n") if line.strip()][:_HEAD_LINES]
    for start in range(len(lines)):
        if start and re.search(
            r"(?i)(?:\b(?:on|to|of|for|and|the)|(?:to|on|erratum|correction|corrigendum):)$", lines[start - 1]
        ):
            continue
        for end in range(min(start + _TITLE_LINES, len(lines)), start, -1):
            if end == len(lines) or not re.match(r"(?:and|of|in|for|with|from|on|to|at|using|under) ", lines[end]):
                title = key(" ".join(lines[start:end]))
                yield from (title, title.removesuffix("1"))  # a footnote's mark
