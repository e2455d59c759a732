"""Patterns: compiled on first use, and alike on every Python."""

import ast
import re
from pathlib import Path

import pytest

from bibsite import patterns
from bibsite.patterns import lazy


def test_it_does_what_a_compiled_pattern_does():
    reeds = lazy("re+d", re.I)
    assert (reeds.pattern, reeds.findall("Reed, red"), reeds.sub("", "REEDS")) == ("re+d", ["Reed", "red"], "S")


def test_it_is_not_compiled_before_it_is_used():
    unclosed = lazy("(")
    with pytest.raises(re.error):
        unclosed.search("")


def possessive_groups(source):
    """How each group opens that a possessive quantifier repeats."""
    tokens = re.compile(
        r"""\\. | \[ (?:\\.|[^\]\\])* \] | \ \ \#\ .*                # an escape, a set or a comment opens no group
        | (?P<opens> \( (?:\?>)? )
        | (?P<closes> \) (?: [*+?]\+ | \{[\d,]+\}\+ )? )             # with its quantifier, if that is possessive""",
        re.X,
    )
    opened = []
    for token in tokens.finditer(source):
        if token["opens"]:
            opened.append(token["opens"])
        elif token["closes"] and opened:
            opening = opened.pop()
            if token["closes"] != ")":
                yield opening


def test_a_group_under_a_possessive_quantifier_is_atomic():
    """On Debian 12's Python 3.11.2, `(?:ab)*+` may end inside a repetition that failed. `(?>ab)*+` does not."""
    assert list(possessive_groups(r"(?:a[(])*+ (?>b(c)\)){1,3}+ (?:d)*")) == ["(", "(?>"]
    found = set()
    for file in Path(patterns.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            values = [part.value for part in parts if isinstance(part, ast.Constant)]
            source = "".join(value.decode("latin-1") if isinstance(value, bytes) else str(value) for value in values)
            found |= {(file.name, opening) for opening in possessive_groups(source)}
    assert found and not {name for name, opening in found if opening != "(?>"}
