"""Jinja without some costs that count when it renders 100,000 small pages. Templates behave as ever."""

from collections.abc import MutableMapping
from typing import Any

import jinja2
from jinja2 import bccache


class Compiled(bccache.BytecodeCache):
    """Keeps each template's code in `known`."""

    def __init__(self, known: dict[str, bytes]) -> None:
        self.known = known

    def load_bytecode(self, bucket: bccache.Bucket) -> None:
        bucket.bytecode_from_string(self.known.get(bucket.key, b""))

    def dump_bytecode(self, bucket: bccache.Bucket) -> None:
        self.known[bucket.key] = bucket.bytecode_to_string()


class Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies these, which takes Jinja's own `ChainMap` longer than a list entry takes to render."""
        return {**self.globals, **(d or {})}
