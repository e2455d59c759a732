"""The settings in `bibsite.toml`. Each has a default, so the file is optional."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, inspect

from bibsite.config.groups import Grouping, Members, Rename
from bibsite.config.reading import Reading
from bibsite.config.reports import Section
from bibsite.config.site import Site
from bibsite.config.sync import Services, SyncSource
from bibsite.problems import Place, Refusal

FILE = "bibsite.toml"


class Config(Struct, frozen=True, kw_only=True):
    title: str = "Publications"
    description: str = ""
    base_url: str = ""  # empty, or ends in a slash
    language: str = "en"
    # Folders, from the current one.
    records: str = "records"
    output: str = "site"
    templates: str = "templates"
    cache: str = ".bibsite-cache"

    reading: Reading = Reading()
    site: Site = Site()
    members: Members = Members()
    groups: tuple[Grouping, ...] = ()
    rename: Rename = Rename()
    sections: tuple[Section, ...] = ()
    sources: tuple[SyncSource, ...] = ()
    services: Services = Services()

    def __post_init__(self) -> None:
        if self.base_url:
            if not re.fullmatch(r"https?://[^\s/?#\"<>]+(/[^\s?#\"<>]*)?", self.base_url):
                raise ValueError(f"`base_url` must look like https://example.org/lab/, not {self.base_url!r}")
            msgspec.structs.force_setattr(self, "base_url", self.base_url.rstrip("/") + "/")


def load(**overrides: str | None) -> Config:
    """The current folder's settings, with the command line's on top. Every unknown key is reported at once."""
    try:
        written = tomllib.loads(as_written())
    except (OSError, UnicodeError) as fault:
        raise Refusal(f"{FILE}:1: error: cannot be read ({fault}); save it as UTF-8 text") from fault
    except tomllib.TOMLDecodeError as fault:
        line = re.search(r"at line (\d+)", str(fault))
        raise Refusal(f"{FILE}:{line[1] if line else 1}: error: this is not valid TOML: {fault}") from fault
    if unknown := list(_unknown_keys(written, inspect.type_info(Config)) if written else ()):
        raise Refusal(*unknown)
    try:
        config = msgspec.convert(written, Config)
    except msgspec.ValidationError as fault:
        keys = re.findall(r"[`.](\w+)(?:\[[\d.]+\])*`", str(fault))
        message = str(fault).replace("`$.", "`").replace("Invalid enum value", "There is no such choice as")
        raise Refusal(f"{place_of(*keys)}: error: {message}") from fault
    try:
        given = {key: value for key, value in overrides.items() if value is not None}
        fields: dict[str, Any] = msgspec.structs.asdict(config) | given
        return Config(**fields)
    except ValueError as fault:
        raise Refusal(f"bibsite: error: {fault}") from fault


def _unknown_keys(written: object, shape: inspect.Type, prefix: str = "") -> Iterator[str]:
    if isinstance(shape, inspect.VarTupleType) and isinstance(written, list):
        for item in written:
            yield from _unknown_keys(item, shape.item_type, prefix)
    elif isinstance(shape, inspect.StructType) and isinstance(written, dict):
        known = {field.encode_name: field.type for field in shape.fields}
        for key, value in written.items():
            if key in known:
                yield from _unknown_keys(value, known[key], f"{prefix}{key}.")
            else:
                place, nearest = place_of(*prefix.split(".")[:-1], key), _nearest(prefix, key)
                yield f"{place}: error: unknown setting `{prefix}{key}`; did you mean `{nearest}`?"


def keys(shape: inspect.Type | None = None, prefix: str = "") -> Iterator[str]:
    """Every setting's dotted name."""
    shape = shape or inspect.type_info(Config)
    if isinstance(shape, inspect.VarTupleType):
        yield from keys(shape.item_type, prefix)
    elif isinstance(shape, inspect.StructType):
        for field in shape.fields:
            yield prefix + field.encode_name
            yield from keys(field.type, f"{prefix}{field.encode_name}.")


def _nearest(prefix: str, key: str) -> str:
    """Spelling counts most, so that a key in the wrong table is led to the right one."""
    from difflib import SequenceMatcher

    def likeness(known: str) -> float:
        table, _, name = known.rpartition(".")
        return SequenceMatcher(None, key.lower(), name).ratio() + 0.2 * (table == prefix.rstrip("."))

    return max(keys(), key=likeness)


def as_written() -> str:
    return Path(FILE).read_bytes().decode("utf-8-sig") if Path(FILE).exists() else ""


def place_of(*names: str) -> Place:
    """Where the settings have the last of these keys or quoted values, each looked for after the one before it."""
    text, at = as_written(), 0
    for name in map(re.escape, names):
        pattern = rf"""(?m)^(?![ \t]*#).*?(?:["']{name}["']|\b{name}(?=[ \t]*[=\].]))"""
        if found := re.compile(pattern).search(text, at):
            at = found.start()
    return Place(FILE, text.count("\n", 0, at) + 1, in_records=False)
