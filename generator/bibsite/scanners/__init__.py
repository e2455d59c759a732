"""Scanners. They know where records and fields begin and end, and nothing of what those mean."""

import re
import sys


def skip(pattern: re.Pattern[str], text: str, start: int, end: int = sys.maxsize) -> int:
    """Where the pattern's match at `start` ends, or `start` if it has none."""
    return match.end() if (match := pattern.match(text, start, end)) else start
