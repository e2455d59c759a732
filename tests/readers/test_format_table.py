"""A format is one row and its module."""

import re

import pytest

from bibsite.readers import formats
from support import REPOSITORY, read_one

OFFERS = {
    "json": ("recognises", "read"),
    "xml": ("NAMES", "recognises", "read"),
    "rdf": ("recognises", "read"),
    "tagged": ("DIALECT",),
}


@pytest.mark.parametrize("syntax", sorted({format.syntax for format in formats.FORMATS}))
def test_each_module_offers_what_its_syntax_asks_for(syntax):
    for module in formats.modules(syntax):
        assert set(OFFERS.get(syntax, ("read",))) <= set(dir(module)), module


def test_the_manual_lists_every_format():
    manual = (REPOSITORY / "docs/formats.md").read_text(encoding="utf-8")
    assert {format.name for format in formats.FORMATS} <= set(re.findall(r"`([\w-]+)`", manual))


def test_a_record_carries_what_merging_needs_of_its_format():
    entry, row = read_one("@misc{a, title = {Reeds}}"), read_one("Title,Year\nReeds,2020\n")
    assert (entry.key_cited, row.key_cited) == ("yes", "no")
    assert entry.authority > row.authority
