"""An XML element, read by local names: producers drop, rename and misspell namespaces."""

from collections.abc import Iterator

from lxml import etree

from bibsite import text
from bibsite.text import Text, markup

_INLINE = frozenset("i em italic b strong bold sub sup inf sc scp tt code p div ul ol li".split())
# EndNote's `<style face="bold italic">`.
_FACES = {"italic": "i", "bold": "b", "subscript": "sub", "superscript": "sup"}


class Element:
    """What is missing is empty, never an error. A path is local names with slashes between them."""

    __slots__ = ("_children", "name", "raw")

    def __init__(self, raw: etree._Element) -> None:
        self.raw = raw
        self.name = _local(raw.tag)
        self._children: dict[str, list[etree._Element]] | None = None

    def __bool__(self) -> bool:
        return self is not MISSING

    def __iter__(self) -> Iterator["Element"]:
        return map(Element, self.raw)

    def __getitem__(self, path: str) -> "Element":
        """The first element on the path."""
        found = self._find(path)
        return Element(found[0]) if found else MISSING

    def all(self, *paths: str) -> list["Element"]:
        return [Element(raw) for path in paths for raw in self._find(path)]

    def first(self, *paths: str) -> "Element":
        """The first element on these paths that holds any text."""
        return next((found for found in self.all(*paths) if found.text), MISSING)

    def texts(self, *paths: str) -> tuple[str, ...]:
        return tuple(filter(None, (found.text for found in self.all(*paths))))

    def plains(self, *paths: str) -> tuple[str, ...]:
        return tuple(filter(None, (found.plain for found in self.all(*paths))))

    def get(self, name: str) -> str:
        """An attribute, with or without a prefix."""
        value = self.raw.get(name)
        if value is None:
            value = next((str(value) for key, value in self.raw.items() if _local(str(key)) == name), "")
        return value.strip()

    @property
    def text(self) -> str:
        """As written, without the tags inside it."""
        return ("".join(map(str, self.raw.itertext())) if len(self.raw) else self.raw.text or "").strip()

    @property
    def markup(self) -> str:
        """The text with those tags inside it that format it."""
        return _inner(self.raw, in_formula=False).strip()

    @property
    def rich(self) -> Text:
        return markup.parse(self.markup) if self else text.NO_TEXT

    @property
    def plain(self) -> str:
        """One line, without any markup."""
        return text.one_line(self.rich).plain

    def _find(self, path: str) -> list[etree._Element]:
        if self._children is None:
            self._children = {}
            for child in self.raw:
                self._children.setdefault(_local(child.tag), []).append(child)
        name, *steps = path.split("/")
        found = self._children.get(name, [])
        for step in steps:
            found = [child for parent in found for child in parent.iterchildren("{*}" + step)]
        return found


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


def _inner(raw: etree._Element, in_formula: bool) -> str:
    pieces = [raw.text or ""]
    for child in raw:
        name = _local(child.tag)
        formula = in_formula or name in ("math", "tex-math")
        inner = "<br>" if name == "br" else _inner(child, formula)
        if name == "annotation" and "tex" in child.get("encoding", "").lower():
            inner = f'<annotation encoding="tex">{inner}</annotation>'
        elif formula or name in _INLINE:
            inner = f"<{name}>{inner}</{name}>"
        for tag in filter(None, map(_FACES.get, child.get("face", "").split())):
            inner = f"<{tag}>{inner}</{tag}>"
        pieces += inner, child.tail or ""
    return "".join(pieces)


MISSING = Element(etree.Element("missing"))
