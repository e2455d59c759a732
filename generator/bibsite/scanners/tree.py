"""Decoded JSON or YAML, read forgivingly: producers wrap, list, null or omit almost any field."""

from collections.abc import Iterator
from typing import Any

from bibsite import text
from bibsite.text import Text, markup

# A text is often wrapped in an object, under one of these keys.
_WRAPPERS = ("value", "name", "en", "text")


class Node:
    """One value, whose numbers are still text. What is missing or has another shape is empty, never an error."""

    __slots__ = ("value",)

    def __init__(self, value: Any = None) -> None:
        self.value = value

    def __bool__(self) -> bool:
        return bool(self.value)

    def __getitem__(self, key: str) -> "Node":
        return Node(self.value.get(key)) if type(self.value) is dict else NOTHING

    def __iter__(self) -> Iterator["Node"]:
        """The items of a list that are not empty. A single value counts as a list of one."""
        return map(Node, filter(None, self.value if type(self.value) is list else (self.value,)))

    def first(self, *keys: str) -> "Node":
        """The first of these members that is not empty."""
        if type(self.value) is dict:
            for key in keys:
                if found := self.value.get(key):
                    return Node(found)
        return NOTHING

    def members(self) -> list[tuple[str, "Node"]]:
        return [(key, Node(value)) for key, value in self.value.items()] if type(self.value) is dict else []

    def others(self, known: frozenset[str]) -> tuple[str, ...]:
        """The names of the members that are neither known nor empty."""
        return tuple(key for key, value in self.value.items() if value and key not in known) if self.is_mapping else ()

    @property
    def is_mapping(self) -> bool:
        return type(self.value) is dict

    @property
    def is_list(self) -> bool:
        return type(self.value) is list

    @property
    def text(self) -> str:
        """As written; of a list, the first text."""
        if type(self.value) is str:
            return self.value.strip()
        if type(self.value) is list:
            return next(filter(None, (item.text for item in self)), "")
        return self.first(*_WRAPPERS).text if type(self.value) is dict else ""

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(filter(None, (item.text for item in self))) if self.value else ()

    @property
    def rich(self) -> Text:
        return markup.parse(self.text) if self.value else text.NO_TEXT

    @property
    def plain(self) -> str:
        """One line, without any markup."""
        return markup.plain(self.text) if self.value else ""

    @property
    def plains(self) -> tuple[str, ...]:
        return tuple(map(markup.plain, self.texts))


NOTHING = Node()
