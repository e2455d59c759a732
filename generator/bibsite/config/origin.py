"""Where the settings came from."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from bibsite.problems import Place

FILE = "bibsite.toml"


class Origin(Struct, frozen=True):
    """The project's folder, and its settings file as it was when it was loaded."""

    folder: str = "."
    text: str = ""

    def path(self, name: str) -> Path:
        """Where a path in the settings leads. It stays short, for messages, when the project is the current folder."""
        with suppress(OSError):
            if Path().samefile(self.folder):
                return Path(name)
        return Path(self.folder, name)

    def place_of(self, *names: str) -> Place:
        """The line of the last of these keys or quoted values, each looked for after the one before it."""
        position = 0
        for name in map(re.escape, names):
            quoted, key = f"[\"']{name}[\"']", rf"\b{name}(?=[ \t]*[=\].])"
            line = re.compile(rf"(?m)^(?![ \t]*#).*?(?:{quoted}|{key})")
            if match := line.search(self.text, position):
                position = match.start()
        return Place(FILE, self.text.count("\n", 0, position) + 1, in_records=False)
