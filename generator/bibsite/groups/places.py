"""Where the settings say something of a group, for messages."""

import re
from pathlib import Path

from bibsite.config import FILE


def of(*written: str) -> str:
    """The file and line of the last of these names, each looked for after the one before it."""
    text = Path(FILE).read_text("utf-8-sig") if Path(FILE).exists() else ""
    at = 0
    for name in written:
        pattern = rf"""(?m)^(?![ \t]*#).*?(?:["']{re.escape(name)}["']|\b{re.escape(name)}(?=[ \t]*=))"""
        if found := re.compile(pattern).search(text, at):
            at = found.start()
    line = text.count("\n", 0, at) + 1
    return f"{FILE}:{line}"
