"""Words from a vocabulary, and the words that stand for no value."""

import re

# DataCite's codes for an unknown value, such as "(:unav)".
_NOT_AVAILABLE = re.compile(r"\(?:(?:un(?:ac|al|ap|as|av|kn)|none|null|tba)\)?(?: .*)?")


def term(written: str) -> str:
    """The term as tables spell it: "IsVersionOf", "is version of" and "is_version_of" are "isversionof"."""
    return re.sub("[^a-z0-9]", "", written.lower())


def available(written: str) -> str:
    """The value, or nothing in place of a code for an unknown one."""
    return "" if _NOT_AVAILABLE.fullmatch(written) else written
