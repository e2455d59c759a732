"""A MARC record as tags and subfields, whatever layout it came in."""

import re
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
_DIRECTION = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_SIGNS = {"／": " /", "：": " :", "＝": " =", "；": " ;", "؛": " ;", "，": ",", "،": ",", "．": ".", "。": "."}
_LINK = re.compile(r"(\d{3})-(\d+)")  # $6, as in "245-01/$1": the other field's tag, and a number that both have


class Entry:
    """One record. The leader is the field "LDR"."""

    def __init__(self, fields: Iterable[Field]) -> None:
        self._fields: dict[str, list[Field]] = {}
        for field in fields:
            self._fields.setdefault(field.tag, []).append(field)
        self._other_scripts: dict[tuple[str, int], Field] = {}
        if "880" in self._fields:
            self._link_other_scripts()

    def _link_other_scripts(self) -> None:
        """An 880 repeats another field in another script. One that has no such partner stands in its place."""
        partners = {(field.tag, _link(field)[1]) for fields in self._fields.values() for field in fields}
        written = set(self._fields)
        for field in map(_plainly_punctuated, self._fields.pop("880")):
            tag, number = _link(field)
            if number and (tag, number) in partners:
                self._other_scripts.setdefault((tag, number), field)
            elif tag in written:  # it may repeat any of those, so a name would be listed twice
                self._other_scripts.setdefault((tag, 0), field)
            elif tag:
                self._fields.setdefault(tag, []).append(field._replace(tag=tag))

    def in_other_script(self, field: Field) -> Field:
        """The field's 880. A tag that the record has once needs no number to find it."""
        if not self._other_scripts:
            return NO_FIELD
        if linked := self._other_scripts.get((field.tag, _link(field)[1] or -1)):
            return linked
        return self._other_scripts.get((field.tag, 0), NO_FIELD) if len(self.all(field.tag)) == 1 else NO_FIELD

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


def _plainly_punctuated(field: Field) -> Field:
    """Without marks of direction, and with the signs between subfields as they are written in Latin script."""
    bare = ((code, _DIRECTION.sub("", value).rstrip()) for code, value in field.subfields)
    return field._replace(
        subfields=tuple((code, value[:-1] + _SIGNS.get(value[-1:], value[-1:])) for code, value in bare)
    )


def _link(field: Field) -> tuple[str, int]:
    found = _LINK.search(field("6")[:20])
    return (found[1], int(found[2])) if found else ("", 0)


_BLANKS = str.maketrans("\\^#-|", "     ")
