"""A reference as it was typed, and the parts that it is divided into."""

from msgspec import Struct


class Typed(Struct, frozen=True):
    """One reference, with what its document says beyond the letters."""

    text: str  # a newline is a break that somebody meant, never a wrapped line's
    italics: tuple[str, ...] = ()
    bold: tuple[str, ...] = ()
    links: tuple[tuple[str, str], ...] = ()  # each label and its address
    year: int | None = None  # of the heading above
    kind: str = ""  # the type that the heading above names
    beneath: tuple[tuple[str, str], ...] = ()  # the links of a paragraph that follows it
    owner: str = ""  # whose list it is, for a reference that names nobody, or only co-authors
    among_unsigned: bool = False  # most references around it leave their author out

    @property
    def spans(self) -> tuple[str, ...]:
        """All that is set off, in any way."""
        return (*self.italics, *self.bold, *dict(self.links))


class Source(Struct, frozen=True, kw_only=True):
    """Where a work appeared. The names are the keys of a Markdown record."""

    type: str = ""
    venue: str = ""
    editors: tuple[str, ...] = ()
    volume: str = ""
    issue: str = ""
    pages: str = ""
    number: str = ""
    edition: str = ""
    publisher: str = ""
    place: str = ""


class Parts(Struct, frozen=True, kw_only=True):
    title: str
    authors: tuple[str, ...] = ()  # "others" stands for "et al."
    organisation: str = ""  # in place of authors
    date: str = ""  # as in 2020, 2020-04 or 2020-04-03
    status: str = ""
    source: Source = Source()
    identifiers: tuple[tuple[str, str], ...] = ()  # each scheme and its value
    links: tuple[tuple[str, str], ...] = ()  # each kind, or "url", and its address
    unsure: str = ""  # why this division may be wrong
    unsigned: bool = False  # it names nobody, or only co-authors
