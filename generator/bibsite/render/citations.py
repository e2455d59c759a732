"""The citations that works' pages offer, made one style at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from bibsite.cite import styles
from bibsite.model import Work
from bibsite.render.downloads import Formats


class Citation(NamedTuple):
    label: str
    content: Markup
    suffix: str = ""  # of the file that it is saved in


def references(
    works: Sequence[Work], wanted: tuple[str, ...], own: styles.Style, own_label: str
) -> dict[str, list[Citation]]:
    """By slug. The site's own style comes first."""
    names = sorted((name for name in wanted if name in styles.LABELS), key=lambda name: name != own.name)
    offered = [(styles.LABELS[name], styles.Style(name)) for name in names]
    if offered and own.source:
        offered.insert(0, (own_label, own))
    found: dict[str, list[Citation]] = {work.slug: [] for work in works}
    for label, style in offered:
        for work, html in zip(works, styles.copyable(works, style), strict=True):
            found[work.slug].append(Citation(label, Markup(html)))
    return found


def formats(written: Formats, wanted: tuple[str, ...]) -> Iterator[Citation]:
    if "bibtex" in wanted:
        yield Citation("BibTeX", _content(written.bibtex), "bib")
    if "ris" in wanted:
        yield Citation("RIS", _content(written.ris), "ris")
    if "csl-json" in wanted:
        encode = msgspec.json.encode
        lines = b",\n".join([b'  "%s": %s' % (key.encode(), encode(value)) for key, value in written.csl.items()])
        yield Citation("CSL-JSON", _content(f"[{{\n{lines.decode()}\n}}]\n"), "json")


def _content(text: str) -> Markup:
    """Quotes need no escaping between tags, and JSON is full of them."""
    return Markup(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
