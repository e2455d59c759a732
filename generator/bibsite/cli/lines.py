"""Plain lines on standard error."""

import re
import sys

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def one_line(text: str) -> str:
    """A record's text cannot move the cursor or start another line."""
    return _CONTROLS.sub(" ", text)


def say(line: str) -> None:
    """One line, never wrapped."""
    print(one_line(line), file=sys.stderr)
