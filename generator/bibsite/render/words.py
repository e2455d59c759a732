"""The interface's words. A catalogue is laid over the English one, so it may be partial."""

import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import accumulate

from bibsite.config import Config
from bibsite.problems import Refusal
from bibsite.render import locales

Catalogue = dict[str, str | dict[str, str]]

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PLURAL = re.compile(rf"_(?:{'|'.join(locales.PLURALS)})$")
_COUNTING_TABLES = "counts", "search"  # a phrase may have a form for each plural category: `works_few`
_OPEN_TABLES = (
    "genres",
    "languages",
    "own",
    "relations",
    "roles",
    "statuses",
)  # their keys come from the records or the owner


def languages(tag: str) -> list[str]:
    """The catalogues for a language, from the most general: "de-CH" has "en", "de" and "de-ch"."""
    return list(dict.fromkeys(("en", *accumulate(tag.lower().split("-"), "{}-{}".format))))


def merged(files: Iterable[tuple[str, str]]) -> Catalogue:
    """From the paths and texts of catalogues. The first says which words there are."""
    catalogue: Catalogue = {}
    english: Catalogue = {}
    for path, text in files:
        try:
            written = tomllib.loads(text)
        except tomllib.TOMLDecodeError as fault:
            line = re.search(r"at line (\d+)", str(fault))
            raise Refusal(f"{path}:{line[1] if line else 1}: error: this is not valid TOML: {fault}") from fault
        if not catalogue:
            catalogue, english = dict(written), written
            continue
        if faults := [f"{path}:{_line(key, text)}: error: {fault}" for key, fault in _faults(written, english)]:
            raise Refusal(*faults)
        for key, value in written.items():
            known = catalogue[key]
            catalogue[key] = known | value if isinstance(known, dict) else value
    return catalogue


def site_title(title: str, catalogue: Catalogue) -> str:
    """The default title is one of the interface's words."""
    return str(catalogue["publications"]) if title == Config().title else title


def table_word(catalogue: Catalogue, table: str, key: str) -> str:
    """Empty when the table has none."""
    words = catalogue[table]
    return words.get(key, "") if isinstance(words, dict) else ""


def figure(number: int, catalogue: Catalogue) -> str:
    return f"{number:,}".replace(",", str(catalogue["thousands"])) if number > 999 else str(number)


def counted(number: int, noun: str, catalogue: Catalogue) -> str:
    """In the form that the language has for this number: "1 work", "1,200 works"."""
    form = f"{noun}_{locales.plural(number, str(catalogue['language']))}"
    phrase = table_word(catalogue, "counts", form) or table_word(catalogue, "counts", noun)
    if not phrase:
        raise KeyError(noun)
    return fill(phrase, n=figure(number, catalogue))


def fill(phrase: str, **values: object) -> str:
    """Put values in a phrase's `{placeholders}`. Other braces are text."""
    for name, value in values.items():
        phrase = phrase.replace(f"{{{name}}}", str(value))
    return phrase


def _faults(written: dict[str, object], known: Catalogue | dict[str, str], table: str = "") -> list[tuple[str, str]]:
    faults = []
    for key, value in written.items():
        general = _PLURAL.sub("", key) if table in _COUNTING_TABLES else key
        model = known.get(general, "" if table in _OPEN_TABLES else None)
        name = f"{table}.{key}" if table else key
        if model is None:
            nearest = get_close_matches(key, list(known), 1, 0)[0]
            faults.append((key, f"there is no word `{name}`; did you mean `{nearest}`?"))
        elif isinstance(model, dict) and isinstance(value, dict):
            faults += _faults(value, model, key)
        elif not isinstance(model, str) or not isinstance(value, str):
            faults.append((key, f"`{name}` must be {'text in quotes' if isinstance(model, str) else 'a table'}"))
        elif model and (unknown := set(_PLACEHOLDER.findall(value)) - set(_PLACEHOLDER.findall(model))):
            faults.append((key, f"`{name}` has no {{{min(unknown)}}} to fill in; in English it is {model!r}"))
    return faults


def _line(key: str, text: str) -> int:
    found = re.search(rf"(?m)^[ \t\[\"']*{re.escape(key)}[ \t\"']*[=\].]", text)
    return text.count("\n", 0, found.start()) + 1 if found else 1
