"""A MARC record as tags and subfields, whatever layout it came in."""

from collections.abc import Iterable
from typing import NamedTuple


class Field(NamedTuple):
    tag: str
    indicators: str = "  "
    subfields: tuple[tuple[str, str], ...] = ()
    data: str = ""  # of the leader or a control field

    def all(self, codes: str) -> list[str]:
        """The values of the subfields with any of these codes, in the field's order."""
        return [value.strip() for code, value in self.subfields if code and code in codes and value.strip()]

    def __call__(self, code: str) -> str:
        """The first value with this code, or nothing."""
        for found, value in self.subfields:
            if found == code and value.strip():
                return value.strip()
        return ""


NO_FIELD = Field("")


class Entry:
    """One record. The leader is the field "LDR"."""

    def __init__(self, fields: Iterable[Field]) -> None:
        self._fields: dict[str, list[Field]] = {}
        for field in fields:
            self._fields.setdefault(field.tag, []).append(field)

    def all(self, *tags: str) -> list[Field]:
        return [field for tag in tags for field in self._fields.get(tag, ())]

    def first(self, *tags: str) -> Field:
        return next((self._fields[tag][0] for tag in tags if tag in self._fields), NO_FIELD)

    def has(self, *tags: str) -> bool:
        return any(tag in self._fields for tag in tags)

    def values(self, tag: str, codes: str) -> list[str]:
        return [value for field in self.all(tag) for value in field.all(codes)]

    def value(self, tag: str, code: str) -> str:
        return next(iter(self.values(tag, code)), "")

    def fixed(self, tag: str, start: int, end: int = 0) -> str:
        """Positions of the leader or a control field, counted from 0. What is blank or missing is a space."""
        end = end or start + 1
        return self.first(tag).data[start:end].translate(_BLANKS).ljust(end - start)


_BLANKS = str.maketrans("\\^#-|", "     ")
