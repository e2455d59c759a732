"""Hand each BibTeX segment the strings, macros and parents that it uses, so that it can be parsed and cached alone.

A definition in the entry's own file wins. Other files count only if they agree.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import msgspec

from bibsite import limits
from bibsite.patterns import lazy
from bibsite.problems import Unreadable
from bibsite.readers.base import Segment
from bibsite.readers.formats.bibtex import inheritance
from bibsite.readers.formats.bibtex.loans import Expansion, Loans, Parent, expand
from bibsite.scanners import bibtex as syntax
from bibsite.text import latex

_DEFINES = lazy(r"@[ \t]*(?i:string|preamble|comment\s*\{\s*jabref-meta: group)")
_WORD = lazy(r"[=#]\s*+([^\s,{}\"#()]++)")
_LINK = lazy(r"(?i)(?:crossref|xdata|related)\s*=\s*[{\"]?([^{}\"=]*)")
_LINK_SIGNS = ("rossref", "rossRef", "ROSSREF", "xdata", "Xdata", "XData", "XDATA", "reviewof")  # quicker than `_LINK`
_KEY = lazy(r"@[\w \t]+[{(]\s*+([^,\n]*)")
_COMMAND = lazy(r"\\([a-zA-Z]+)")


def lend(segments: list[Segment]) -> list[Segment]:
    lenders = Lenders([segment for segment in segments if segment.syntax == "bibtex"])
    return [
        msgspec.structs.replace(segment, borrowed=msgspec.msgpack.encode(lenders.loans(segment)))
        if segment.syntax == "bibtex"
        else segment
        for segment in segments
    ]


class Lenders:
    """Every file's definitions. Only segments that may hold one are parsed, and each value is expanded once."""

    def __init__(self, segments: list[Segment]) -> None:
        self.strings: dict[str, dict[str, list[tuple[int, syntax.Parts]]]] = defaultdict(lambda: defaultdict(list))
        self.parents: dict[str, dict[str, tuple[int, syntax.Entry]]] = defaultdict(dict)
        self.macros: dict[str, dict[str, latex.Macro]] = defaultdict(dict)
        self.groups: dict[str, tuple[dict[str, str], dict[str, list[str]]]] = {}
        self.definition = cache(self._definition)
        self.parent = cache(self._parent)
        self.string_from_others = cache(self._string_from_others)
        wanted = {key for segment in segments for key in _parent_keys(segment.text)}
        self.has_children = bool(wanted)
        for segment in segments:
            keys = (key.strip().lower() for key in _KEY.findall(segment.text)) if wanted else ()
            if _DEFINES.search(segment.text) or not wanted.isdisjoint(keys):
                for line, entry in syntax.entries(segment.text):
                    self._note(segment.file, segment.place(line).line, entry)

    def _note(self, file: str, line: int, entry: syntax.Entry) -> None:
        if entry.type == "string":
            for name, parts in entry.fields:
                self.strings[name][file].append((line, parts))
        elif entry.type == "preamble" and entry.fields:
            try:
                macros = latex.definitions("".join(entry.fields[0][1]))
            except Unreadable:  # the entries then show these commands as unknown ones
                return
            for name, macro in macros.items():
                self.macros[name][file] = macro
        elif entry.type == "comment" and entry.fields:
            from bibsite.readers.formats.bibtex import jabref

            if (groups := jabref.groups(entry.fields[0][1][0]))[0]:
                self.groups[file] = groups
        elif entry.key:
            self.parents[entry.key.lower()].setdefault(file, (line, entry))

    def loans(self, segment: Segment) -> Loans:
        file = segment.file
        names = {word.lower() for word in _WORD.findall(segment.text)} if self.strings else set()
        strings = {name: self._definitions(name, segment) for name in sorted(names & self.strings.keys())}
        parents = {
            key: self.parent(key, file, 0) for key in sorted(_parent_keys(segment.text) if self.has_children else ())
        }
        texts = [segment.text, *(found.text for each in strings.values() for _, found in each)]
        texts += (value for parent in parents.values() for value in parent.fields.values())
        return Loans(strings, self._macros(texts, file), parents, *self.groups.get(file, ({}, {})))

    def _macros(self, texts: list[str], file: str) -> dict[str, tuple[int, str]]:
        macros: dict[str, tuple[int, str]] = {}
        while texts and self.macros:
            for name in _COMMAND.findall(texts.pop()):
                if name in self.macros and name not in macros:
                    offered = self.macros[name]
                    if file in offered or len(set(offered.values())) == 1:
                        macro = macros[name] = offered.get(file) or next(iter(offered.values()))
                        texts.append(macro.body)
        return macros

    def _definitions(self, name: str, segment: Segment) -> list[tuple[int, Expansion]]:
        own = self.strings[name].get(segment.file)
        if not own:
            return [(0, self.string_from_others(name, 0))]
        return [
            (max(0, line - segment.line + 1) if index else 0, self.definition(name, segment.file, index, 0))
            for index, (line, _) in enumerate(own)
        ]

    def _string(self, name: str, file: str, line: int, depth: int) -> Expansion | None:
        """What `name` means on that line: its last definition before it, else its first."""
        if name not in self.strings:
            return None
        if own := self.strings[name].get(file):
            return self.definition(name, file, max(0, sum(defined < line for defined, _ in own) - 1), depth)
        return self.string_from_others(name, depth)

    def _string_from_others(self, name: str, depth: int) -> Expansion:
        files = self.strings[name]
        found = [self.definition(name, file, len(own) - 1, depth) for file, own in files.items()]
        if len({(" ".join(each.text.split()), each.damage) for each in found}) == 1:
            return found[0]
        return Expansion(name, (f"{_listed(files)} define `{name}` differently; define it in this file",))

    def _definition(self, name: str, file: str, index: int, depth: int) -> Expansion:
        line, parts = self.strings[name][file][index]
        try:
            limits.check_nesting(depth)
            return expand(parts, lambda inner: self._string(inner, file, line, depth + 1))
        except Unreadable as fault:
            return Expansion(damage=str(fault) if depth else f"in the @string `{name}`, {fault}")

    def _parent(self, key: str, file: str, depth: int) -> Parent:
        files = self.parents.get(key, {})
        if file not in files:
            found = [self.parent(key, other, depth) for other in files]
            if found and all(other == found[0] for other in found):
                return found[0]
            trouble = f"{_listed(files)} have different entries with" if found else "no entry has"
            return Parent(doubt=f"{trouble} the key `{key[:60]}`, so nothing is inherited; add it to this file")
        line, entry = files[file]
        try:
            limits.check_nesting(depth)
            own = {
                name: expand(parts, lambda inner: self._string(inner, file, line, 0)).text
                for name, parts in reversed(entry.fields)
            }
            fields, _ = inheritance.inherit(entry.type, own, lambda above: self.parent(above, file, depth + 1))
        except Unreadable as fault:
            return Parent(damage=str(fault) if depth else f"in what this entry inherits from `{key}`, {fault}")
        return Parent(entry.type, fields)


def _parent_keys(text: str) -> set[str]:
    if not any(sign in text for sign in _LINK_SIGNS):
        return set()
    return {key for value in _LINK.findall(text) for key in inheritance.keys_in(value)}


def _listed(files: Iterable[str]) -> str:
    return " and ".join(sorted(files)[:3])
