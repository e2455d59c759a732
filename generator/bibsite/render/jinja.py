"""Jinja without some costs that count when it renders 100,000 small pages. Templates behave as ever."""

from collections.abc import MutableMapping
from types import CodeType
from typing import Any

import jinja2
from jinja2 import bccache, compiler, nodes
from markupsafe import Markup, escape


def printed(value: object) -> str:
    """What `escape` gives, without wrapping it in a `Markup` that would only be joined to the page."""
    if type(value) is Markup:
        return value
    if type(value) is str:
        if not ("&" in value or "<" in value or ">" in value or '"' in value or "'" in value):
            return value
    elif type(value) is int:
        return str(value)
    return escape(value)


class _Compiler(compiler.CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: compiler.Frame | None = None) -> None:
        """Compiled code calls `escape` on what it prints, and on nothing else."""
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import printed as escape")


class _Compiled(bccache.BytecodeCache):
    """Each template's code, for as long as the process lasts: a worker compiles early, and `serve` only once."""

    def __init__(self) -> None:
        self.known: dict[str, tuple[str, CodeType | None]] = {}

    def load_bytecode(self, bucket: bccache.Bucket) -> None:
        checksum, code = self.known.get(bucket.key, ("", None))
        bucket.code = code if checksum == bucket.checksum else None

    def dump_bytecode(self, bucket: bccache.Bucket) -> None:
        self.known[bucket.key] = bucket.checksum, bucket.code


COMPILED = _Compiled()


class Environment(jinja2.Environment):
    code_generator_class = _Compiler

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies these, which takes Jinja's own `ChainMap` longer than a list entry takes to render."""
        return {**self.globals, **(d or {})}
