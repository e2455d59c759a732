"""One entry's values, handed out once each, so that what is left over is the owner's own."""

from functools import lru_cache

from bibsite.names import Credit
from bibsite.readers.formats.bibtex import credits
from bibsite.text import NO_TEXT, Text, latex

_plain = lru_cache(maxsize=4096)(latex.plain)  # venues, publishers and places repeat


class Values:
    """Each method takes the first of the named fields that the entry has. The others stay."""

    def __init__(self, written: dict[str, str], macros: latex.Macros) -> None:
        self.written = written
        self.macros = macros

    def __contains__(self, name: str) -> bool:
        return name in self.written

    def raw(self, *names: str) -> str:
        for name in names:
            if name in self.written:
                return self.written.pop(name)
        return ""

    def plain(self, *names: str) -> str:
        for name in names:
            if name in self.written:
                raw = self.written.pop(name)
                return latex.plain(raw, self.macros) if self.macros else _plain(raw)
        return ""

    def text(self, *names: str) -> Text:
        raw = self.raw(*names)
        return latex.parse(raw, self.macros) if raw else NO_TEXT

    def verbatim(self, *names: str) -> str:
        raw = self.raw(*names)
        return raw and latex.verbatim(latex.expand(raw, self.macros) if self.macros else raw)

    def credits(self, *names: str) -> tuple[Credit, ...]:
        raw = self.raw(*names)
        return credits.parse(raw, self.macros) if raw else ()
