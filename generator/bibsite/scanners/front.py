"""Front matter and other YAML, as a tree of strings: `no`, `010` and `2101.10000` stay as they were written."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from bibsite import limits, problems
from bibsite.problems import Place, Problem, Unreadable
from bibsite.scanners.tree import Node

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_OPENING = re.compile(r"\s*(---|\+\+\+)[ \t]*\n")
_CLOSING = {"---": re.compile(r"(?m)^(?:---+|\.\.\.)[ \t]*$"), "+++": re.compile(r"(?m)^\+\+\+[ \t]*$")}
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_UNQUOTED_COLON = re.compile(r"(?m)^([\w-]+:[ \t]+)(?![\"'\[{|>&#\s])(.*:(?:[ \t].*)?)$")
# YAML refuses these, or takes them for line ends. A no-break space comes with text copied from a web page.
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\xa0\u2028\u2029\ud800-\udfff\ufffe\uffff]")
# What YAML makes of "\alpha", "\beta", "\frac", "\ell", "\rho", "\times" or "\nu" between double quotes.
_MISREAD_COMMAND = re.compile(r"[\a\b\f\v\x1b\r][a-z]|\$[^$\s]*[\t\n][a-z][^$]*\$")


class Fault(Exception):
    """The text cannot be read."""

    def __init__(self, place: Place, message: str) -> None:
        self.problem = problems.error("unreadable", place, message)


class Mapping(NamedTuple):
    fields: Node
    places: dict[str, Place]  # of the keys at the top
    warnings: list[Problem]


def split(text: str, top: Place) -> tuple[Mapping, str]:
    """A Markdown file's front matter, which may be empty, and its body."""
    opening = _OPENING.match(text)
    if not opening:
        return Mapping(Node({}), {}, []), text
    start = Place(top.file, top.line + opening[0].count("\n"))
    closing = _CLOSING[opening[1]].search(text, opening.end())
    if not closing:
        raise Fault(top, f"the front matter never ends; close it with a line that reads {opening[1]}")
    load = load_yaml if opening[1] == "---" else _load_toml
    return load(text[opening.end() : closing.start()], start), text[closing.end() :]


def load_yaml(text: str, start: Place) -> Mapping:
    """`start` is the place of the text's first line."""
    text = _FORBIDDEN.sub(" ", text)
    try:
        return _Builder(text, start).mapping()
    except Fault as fault:
        # The commonest slip is a title with a subtitle, and nothing else can be meant.
        line = (fault.problem.place or start).line - start.line
        slip = _UNQUOTED_COLON.fullmatch(text.split("\n", line + 1)[: line + 1][-1])
        if not slip:
            raise
        quoted = _UNQUOTED_COLON.sub(lambda found: found[1] + "'" + found[2].replace("'", "''") + "'", text)
        mapping = _Builder(quoted, start).mapping()
        message = "this value holds a colon, which other programs will refuse; put the value in quotes"
        mapping.warnings.append(problems.warning("yaml", fault.problem.place, message))
        return mapping


class _Builder:
    """Builds values from the parser's events, and counts what aliases would expand to as it goes."""

    def __init__(self, text: str, start: Place) -> None:
        self.events: Iterator[Any] = yaml.parse(text, Loader=_LOADER)
        self.lines = text.split("\n")
        self.start = self.place = start
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # each with its value, size and height
        self.size = 0  # of the current field at the top
        self.deepest = 0
        self.places: dict[str, Place] = {}
        self.warnings: list[Problem] = []

    def mapping(self) -> Mapping:
        try:
            documents = [self._value(self._next(), 1) for e in self.events if type(e) is yaml.DocumentStartEvent]
        except Unreadable as fault:
            raise Fault(self.place, str(fault)) from None
        except yaml.MarkedYAMLError as fault:
            if "nesting" in (fault.problem or ""):  # libyaml reads ahead, and has a limit of its own
                raise Fault(self._place(fault.problem_mark), limits.TOO_DEEP) from None
            unclosed = "flow" in (fault.context or "") or "quoted" in (fault.context or "")
            mark = fault.context_mark if unclosed or "simple key" in (fault.context or "") else fault.problem_mark
            advice = "indent with spaces, close brackets and quotes, and put text with special signs in single quotes"
            raise Fault(self._place(mark), f"the YAML is damaged here ({fault.problem}); {advice}") from None
        documents = [document for document in documents if document] or [{}]
        if len(documents) > 1 or type(documents[0]) is not dict:
            raise Fault(self.start, "this YAML is not one set of fields; write each on a line, as `name: value`")
        return Mapping(Node(documents[0]), self.places, self.warnings)

    def _next(self) -> Any:
        event = next(self.events)
        self.place = self._place(event.start_mark)
        return event

    def _place(self, mark: Any) -> Place:
        return Place(self.start.file, self.start.line + (mark.line if mark else 0))

    def _value(self, event: Any, depth: int) -> Any:
        if type(event) is yaml.AliasEvent:
            if event.anchor not in self.anchors:
                raise Unreadable(f"`*{event.anchor}` refers to nothing; put text that starts with * in quotes")
            value, size, height = self.anchors[event.anchor]
            self._grow(size, depth + height - 1)
            return value
        size, deepest, self.deepest = self.size, self.deepest, 0
        if type(event) is yaml.ScalarEvent:
            self._grow(len(event.value) or 1, depth - 1)
            value = self._scalar(event)
        elif type(event) is yaml.SequenceStartEvent:
            self._grow(1, depth)
            value = [self._value(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        else:
            self._grow(1, depth)
            value = self._members(depth)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - size, self.deepest - depth + 1)
        self.deepest = max(self.deepest, deepest)
        return value

    def _until(self, end: type) -> Iterator[Any]:
        while type(event := self._next()) is not end:
            yield event

    def _grow(self, size: int, depth: int) -> None:
        self.size += size
        self.deepest = max(self.deepest, depth)
        limits.check_length(self.size)
        limits.check_nesting(depth)

    def _members(self, depth: int) -> dict[str, Any]:
        members: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._until(yaml.MappingEndEvent):
            key, place = Node(self._value(event, depth + 1)).text, self._place(event.start_mark)
            if depth == 1:
                self.size = 0
                self.places.setdefault(key, place)
            value = self._value(self._next(), depth + 1)
            if depth == 1:
                self.size = 0
            if key == "<<":
                merged = {name: part.value for whole in Node(value) for name, part in whole.members()} | merged
            elif members.setdefault(key, value) is not value:
                self._warn(place, f"`{key[:80]}` is repeated and only its first value is read; remove one")
        return merged | members

    def _scalar(self, event: Any) -> str | None:
        value: str = event.value
        if event.style == '"' and _MISREAD_COMMAND.search(value):
            self._warn(self.place, "double quotes turn this LaTeX command into other characters; use single quotes")
        if event.style:
            return value
        end = event.end_mark
        if value and end.line < len(self.lines) and re.match(r" #\w", self.lines[end.line][end.column :][:3]):
            self._warn(self.place, "the text from # on is a comment and is left out; put the value in quotes")
        return None if value in _NULLS else value

    def _warn(self, place: Place, message: str) -> None:
        self.warnings.append(problems.warning("yaml", place, message))


def _load_toml(text: str, start: Place) -> Mapping:
    """Hugo's older front matter."""
    import tomllib

    try:
        limits.check_length(len(text))
        return Mapping(Node(_as_strings(tomllib.loads(text, parse_float=str), 1)), {}, [])
    except RecursionError:
        raise Fault(start, limits.TOO_DEEP) from None
    except tomllib.TOMLDecodeError as fault:
        detail, _, where = str(fault).partition(" (at ")
        line = re.match(r"line (\d+)", where)
        place = Place(start.file, start.line + (int(line[1]) - 1 if line else 0))
        raise Fault(place, f"the TOML is damaged here ({detail.lower()}); correct it") from None


def _as_strings(value: Any, depth: int) -> Any:
    if type(value) not in (dict, list):
        return str(value).lower() if type(value) is bool else str(value)
    limits.check_nesting(depth)
    if type(value) is list:
        return [_as_strings(item, depth + 1) for item in value]
    return {key: _as_strings(item, depth + 1) for key, item in value.items()}
