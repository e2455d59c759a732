"""The settings in `bibsite.toml`. Each has a default, so the file is optional."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, inspect

from bibsite.config import origin
from bibsite.config.groups import Automatic, Grouping, Members, Rename
from bibsite.config.origin import Origin
from bibsite.config.reading import Reading
from bibsite.config.reports import Section
from bibsite.config.site import Site
from bibsite.config.sync import Citations, Services, SyncSource
from bibsite.problems import Place, Refusal

FILE = origin.FILE


class Config(Struct, frozen=True, kw_only=True):
    title: str = "Publications"
    description: str = ""
    base_url: str = ""  # empty, or ends in a slash
    language: str = "en"
    owner: str = ""  # of a personal site: the author of the talks that name none
    # Folders, from the project's; `path` says where they lead.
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
    citations: Citations = Citations()
    automatic: Automatic = Automatic()

    origin: Origin = Origin()  # no setting: `load` fills it in

    def __post_init__(self) -> None:
        if self.base_url:
            if not re.fullmatch(r"https?://[^\s/?#\"<>]+(/[^\s?#\"<>]*)?", self.base_url):
                raise ValueError(f"`base_url` must look like https://example.org/lab/, not {self.base_url!r}")
            msgspec.structs.force_setattr(self, "base_url", self.base_url.rstrip("/") + "/")

    def path(self, name: str) -> Path:
        """Where a path in the settings leads, as in `config.path(config.records)`."""
        return self.origin.path(name)

    def place_of(self, *names: str) -> Place:
        """Where a setting is written, as in `config.place_of("site", "logo")`."""
        return self.origin.place_of(*names)


def load(folder: str | Path = ".", **overrides: str | None) -> Config:
    """A project's settings, with the command line's on top. Every unknown key is reported at once."""
    if not Path(folder).is_dir():
        raise Refusal(f"{folder}: error: there is no such folder; name the project's, which holds `records`")
    try:
        source = Origin(str(Path(folder).absolute()), as_written(folder))
        written = tomllib.loads(source.text)
    except (OSError, UnicodeError) as fault:
        raise Refusal(f"{FILE}:1: error: cannot be read ({fault}); save it as UTF-8 text") from fault
    except tomllib.TOMLDecodeError as fault:
        line = re.search(r"at line (\d+)", str(fault))
        raise Refusal(f"{FILE}:{line[1] if line else 1}: error: this is not valid TOML: {fault}") from fault
    if written and (unknown := list(_unknown_keys(written, inspect.type_info(Config), source))):
        raise Refusal(*unknown)
    try:
        config = msgspec.convert(written, Config)
    except msgspec.ValidationError as fault:
        keys = re.findall(r"[`.](\w+)(?:\[[\d.]+\])*`", str(fault))
        message = str(fault).replace("`$.", "`").replace("Invalid enum value", "There is no such choice as")
        raise Refusal(f"{source.place_of(*keys)}: error: {message}") from fault
    try:
        given = {key: value for key, value in overrides.items() if value is not None}
        fields: dict[str, Any] = msgspec.structs.asdict(config) | given | {"origin": source}
        return Config(**fields)
    except ValueError as fault:
        raise Refusal(f"bibsite: error: {fault}") from fault


def _unknown_keys(written: object, shape: inspect.Type, source: Origin, prefix: str = "") -> Iterator[str]:
    if isinstance(shape, inspect.VarTupleType) and isinstance(written, list):
        for item in written:
            yield from _unknown_keys(item, shape.item_type, source, prefix)
    elif isinstance(shape, inspect.StructType) and isinstance(written, dict):
        known = {field.encode_name: field.type for field in _settings(shape)}
        for key, value in written.items():
            if key in known:
                yield from _unknown_keys(value, known[key], source, f"{prefix}{key}.")
            else:
                place = source.place_of(*prefix.split(".")[:-1], key)
                yield f"{place}: error: unknown setting `{prefix}{key}`; {_advice(prefix, key, value)}"


def _advice(prefix: str, key: str, value: object) -> str:
    """In TOML a line belongs to the heading above it, which is easy to overlook."""
    nearest = _nearest(prefix, key)
    table, _, name = nearest.rpartition(".")
    if not prefix or table or isinstance(value, dict | list):
        is_misplaced = (
            name == key and table and isinstance(getattr(Config(), table, None), Struct) and f"{table}." != prefix
        )
        return f"did you mean `{nearest}`?" + (f" Move this line under [{table}]" if is_misplaced else "")
    guess = f"`{key}` is a general setting, so" if name == key else f"did you mean `{name}`? Then also"
    return f"{guess} move this line up, above the first heading in square brackets"


def keys(shape: inspect.Type | None = None, prefix: str = "") -> Iterator[str]:
    """Every setting's dotted name."""
    shape = shape or inspect.type_info(Config)
    if isinstance(shape, inspect.VarTupleType):
        yield from keys(shape.item_type, prefix)
    elif isinstance(shape, inspect.StructType):
        for field in _settings(shape):
            yield prefix + field.encode_name
            yield from keys(field.type, f"{prefix}{field.encode_name}.")


def _settings(table: inspect.StructType) -> list[inspect.Field]:
    return [field for field in table.fields if (table.cls, field.name) != (Config, "origin")]


def _nearest(prefix: str, key: str) -> str:
    """Spelling counts most, so that a key in the wrong table is led to the right one."""
    from difflib import SequenceMatcher

    def likeness(known: str) -> float:
        table, _, name = known.rpartition(".")
        return SequenceMatcher(None, key.lower(), name).ratio() + 0.2 * (table == prefix.rstrip("."))

    return max(keys(), key=likeness)


def as_written(folder: str | Path = ".") -> str:
    file = Path(folder, FILE)
    return file.read_bytes().decode("utf-8-sig") if file.exists() else ""


def place_of(*names: str) -> Place:
    """`Config.place_of` for the current folder's settings, for a caller that has not loaded them."""
    return Origin(text=as_written()).place_of(*names)
