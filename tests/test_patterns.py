"""Patterns that are compiled on first use."""

import re

import pytest

from bibsite.patterns import lazy


def test_it_does_what_a_compiled_pattern_does():
    reeds = lazy("re+d", re.I)
    assert (reeds.pattern, reeds.findall("Reed, red"), reeds.sub("", "REEDS")) == ("re+d", ["Reed", "red"], "S")


def test_it_is_not_compiled_before_it_is_used():
    unclosed = lazy("(")
    with pytest.raises(re.error):
        unclosed.search("")
