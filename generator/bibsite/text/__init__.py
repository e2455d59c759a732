"""Rich text: parsed once by `latex` or `markup`, written by `write`."""

import unicodedata
from typing import NamedTuple

from msgspec import Struct

from bibsite.patterns import lazy


class Style(NamedTuple):
    """The pair of Unicode noncharacters that encloses a styled span in `Text.marked`."""

    open: str
    close: str

    def around(self, marked: str) -> str:
        return self.open + marked + self.close


ITALIC, BOLD, SUBSCRIPT, SUPERSCRIPT, SMALL_CAPS, CODE, KEEP_CASE, MATH = (
    Style(chr(0xFDD0 + 2 * n), chr(0xFDD1 + 2 * n)) for n in range(8)
)
PARAGRAPH = "\ufde0"  # a parser's mark for a break between paragraphs; `Text` holds a newline there

MATH_SPAN = lazy(f"{MATH.open}([^{MATH.close}]*){MATH.close}")
STYLE_MARK = lazy("[\ufdd0-\ufddf]")
_OPENS, _CLOSES = ("".join(chr(0xFDD0 + 2 * n + side) for n in range(8)) for side in (0, 1))
_EMPTY_SPAN = lazy(f"[{_OPENS}]([ {PARAGRAPH}]*)[{_CLOSES}]")
_SPACE_AFTER_OPEN = lazy(f"([{_OPENS}]{{1,8}})([ {PARAGRAPH}]+)")
_SPACE_BEFORE_CLOSE = lazy(f"([ {PARAGRAPH}])([{_CLOSES}]+)")
_UNTIDY_MARK = lazy(f"[\ufdd0-\ufddf](?:(?<=[{_OPENS}])[ {PARAGRAPH}{_CLOSES}]|(?<=[ {PARAGRAPH}][{_CLOSES}]))")
_BREAK = lazy(f" ?{PARAGRAPH}[ {PARAGRAPH}]*")
# Controls, surrogates and noncharacters break XML or UTF-8; soft hyphens and zero-width spaces break searching;
# an override of the writing direction would reverse whatever follows it on the page.
_UNPRINTABLE = lazy(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u202d\u202e\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)


class Text(Struct, frozen=True, order=True, array_like=True, omit_defaults=True, gc=False):
    """A title or abstract. Most have no formatting, and cost one string."""

    plain: str = ""  # mathematics as `$source$`, a newline between paragraphs
    marked: str = ""  # the same with style marks, or empty when there are none

    def __bool__(self) -> bool:
        return bool(self.plain)

    def __str__(self) -> str:
        return self.plain

    @property
    def source(self) -> str:
        return self.marked or self.plain


NO_TEXT = Text()


def printable(raw: str) -> str:
    """Drop what no page can hold, style marks included, so that input cannot forge them."""
    return raw if raw.isprintable() else _UNPRINTABLE.sub("", raw)


def squeeze(raw: str) -> str:
    """One line of printable, composed text with single spaces."""
    if raw.isascii() and raw.isprintable() and "  " not in raw:
        return raw.strip()
    return _single_spaced(printable(raw))


def literal(raw: str) -> Text:
    """Text that has no markup of any kind."""
    return Text(squeeze(raw))


def from_marked(marked: str) -> Text:
    """Finish a parser's output, whose marks must be balanced."""
    marked = _single_spaced(marked)
    if marked.isascii():
        return Text(marked)
    styled = bool(STYLE_MARK.search(marked))
    if styled and _UNTIDY_MARK.search(marked):
        emptied = 1
        while emptied:
            marked, emptied = _EMPTY_SPAN.subn(r"\1", marked)
        marked = _single_spaced(_SPACE_BEFORE_CLOSE.sub(r"\2\1", _SPACE_AFTER_OPEN.sub(r"\2\1", marked)))
    if PARAGRAPH in marked:
        marked = _BREAK.sub("\n", marked).strip()
    if not styled:
        return Text(marked)
    plain = STYLE_MARK.sub("", marked.replace(MATH.open, "$").replace(MATH.close, "$"))
    return Text(plain, marked if marked != plain else "")


def join(separator: str, *parts: Text) -> Text:
    """The parts that are not empty; a newline as separator makes them paragraphs."""
    kept = [part for part in parts if part]
    marked = separator.join(part.source for part in kept) if any(part.marked for part in kept) else ""
    return Text(separator.join(part.plain for part in kept), marked)


def with_subtitle(title: Text, subtitle: Text) -> Text:
    if subtitle.plain.casefold() in title.plain.casefold() and len(subtitle.plain) > 8:
        return title
    return join(" " if title.plain.endswith((":", "?", "!")) else ": ", title, subtitle)


def one_line(text: Text) -> Text:
    return Text(text.plain.replace("\n", " "), text.marked.replace("\n", " ")) if "\n" in text.plain else text


def _single_spaced(text: str) -> str:
    if "  " in text or not text.isprintable():
        text = " ".join(text.split())
    return (text if text.isascii() else unicodedata.normalize("NFC", text)).strip()
