"""A file as a list of entries, and what is taken out of them in any syntax."""

import re
from collections.abc import Collection
from typing import NamedTuple

from bibsite import names

_LINK = re.compile(r"((?:://|\b10\.\d{4,9}/)\S+)")


class Listing(NamedTuple):
    extension: str
    entries: list[str]  # each starts a line
    head: str = ""
    between: str = "\n\n"
    tail: str = "\n"

    @property
    def text(self) -> str:
        return self.head + self.between.join(self.entries) + self.tail

    def encode(self) -> bytes:
        return self.text.encode(errors="replace")

    def without(self, lines: Collection[int]) -> "Listing":
        """Leave out the entries that stand on these lines of the file."""
        kept, first = [], self.head.count("\n") + 1
        for entry in self.entries:
            last = first + entry.count("\n")
            if not any(line in lines for line in range(first, last + 1)):
                kept.append(entry)
            first = last + self.between.count("\n")
        return self._replace(entries=kept)


def without_emails(text: str) -> str:
    """Links, DOIs and the space around the text stay as they are."""
    if "@" not in text:
        return text
    parts = _LINK.split(text)
    parts[::2] = (part.replace(part.strip(), names.without_emails(part.strip())) for part in parts[::2])
    return "".join(parts)
