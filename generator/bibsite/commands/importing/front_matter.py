"""The Markdown files that typed references and PDFs become."""

import json
import re
from collections.abc import Mapping, Sequence

# What YAML reads as it stands, without quotes.
_PLAIN = re.compile(r"(?!(?i:null|true|false|yes|no|on|off)$)\w(?:[\w ,.;()/'’&?!+=%–-]|:(?=\S))*(?<! )")


def write(fields: Mapping[str, bool | str | Sequence[str | Mapping[str, str]]]) -> bytes:
    """Without the empty fields."""
    lines = []
    for key, value in fields.items():
        if isinstance(value, bool):
            lines.append(f"{key}: {json.dumps(value)}")
        elif value and isinstance(value, str):
            lines.append(f"{key}: {_scalar(value)}")
        elif value:
            lines += [f"{key}:", *(f"  - {_scalar(item)}" for item in value)]
    return "\n".join(("---", *lines, "---\n")).encode(errors="replace")


def _scalar(value: str | Mapping[str, str]) -> str:
    return value if isinstance(value, str) and _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)
