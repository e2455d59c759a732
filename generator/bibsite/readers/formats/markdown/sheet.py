"""Front matter as the owner typed it. A value that cannot be used gets a warning at its own line."""

import re
from collections.abc import Collection, Iterator, Mapping

from bibsite import identifiers, names, problems
from bibsite.dates import Date
from bibsite.model import NO_PROSE, Link, LinkKind, Prose
from bibsite.names import Credit
from bibsite.ownfields import spelt
from bibsite.problems import Place, Problem
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.schemas import csl
from bibsite.readers.values.days import Issued
from bibsite.scanners.tree import NOTHING, Node


class Sheet:
    """The keys of one file, in lower case with underscores. Each is taken once; what is left over was not known."""

    def __init__(self, fields: Node, places: Mapping[str, Place], place: Place) -> None:
        self.place = place
        self.places = {spelt(key): found for key, found in places.items()}
        self.known: set[str] = set()
        self.warnings: list[Problem] = []
        self.left: dict[str, Node] = {}
        for key, value in fields.members():
            if self.left.setdefault(spelt(key), value) is not value:
                self.warn(spelt(key), "yaml", f"`{key[:80]}` is repeated and only its first value is read; remove one")

    def warn(self, key: str, kind: str, message: str) -> None:
        self.warnings.append(problems.warning(kind, self.places.get(key, self.place), message))

    def take(self, *keys: str) -> Node:
        """The value of the first of these synonyms that has one."""
        self.known.update(keys)
        found = NOTHING
        for key in keys:
            value = self.left.pop(key, NOTHING)
            if value and not found:
                found = value
                self.places[keys[0]] = self.places.get(key, self.place)
            elif value and value.value != found.value:
                self.warn(key, "bad-value", f"`{key}` means the same as `{keys[0]}` and is left out; keep one of them")
        return found

    def peek(self, key: str) -> Node:
        return self.left.get(key, NOTHING)

    def take_all(self, *keys: str) -> list[Node]:
        """The values of another generator's keys, which do not count as known."""
        return [self.left.pop(key, NOTHING) for key in keys]

    def offer(self, fields: Mapping[str, object]) -> None:
        """Add those that the file does not give itself."""
        self.left |= {key: Node(value) for key, value in fields.items() if value and not self.peek(key)}

    def one(self, *keys: str) -> Node:
        """A single text. YAML reads `[Re] Reeds` or `{Reeds}` as something else."""
        value = self.take(*keys)
        if value and (not value.text or (value.is_list and len(value.value) > 1)):
            self.warn(keys[0], "bad-value", f"`{keys[0]}` takes one text; write it on one line, in quotes")
        return value

    def flag(self, *keys: str) -> bool | None:
        value = self.take(*keys)
        if value and values.flag(value) is None:
            self.warn(keys[0], "bad-value", f"`{keys[0]}` is neither true nor false, so it is left out; write either")
        return values.flag(value)

    def number(self, key: str) -> int | None:
        value = self.take(key)
        if re.fullmatch(r"[+-]?[0-9]{1,9}", value.text):
            return int(value.text)
        if value:
            self.warn(key, "bad-value", f"`{key}` is no whole number, so it is left out; correct it")
        return None

    def hidden(self, *keys: str) -> bool | None:
        value = self.take(*keys)
        if values.flag(value) is not None or not value:
            return values.flag(value)
        remarks = Remarks(self.places.get(keys[0], self.place))
        answer = values.hidden(value.text or str(value.value), remarks)
        self.warnings += remarks.problems
        return answer

    def issued(self, key: str, value: Node) -> Issued:
        remarks = Remarks(self.places.get(key, self.place))
        found = csl.issued(value, remarks)
        if value and not (any(found) or value.text or remarks.problems):
            remarks.warn("bad-date", f"`{key}` is no date, so it is left out; write it as 2020-04-03")
        self.warnings += remarks.problems
        return found

    def date(self, key: str, value: Node) -> Date | None:
        return self.issued(key, value).date

    def references(self, *keys: str) -> tuple[str, ...]:
        return references(self.take(*keys))

    def credits(self, *keys: str) -> tuple[Credit, ...]:
        value = self.take(*keys)
        if type(value.value) is str:
            return values.name_list(value.text)
        found = tuple(credit for item in value for credit in self.named(keys[0], item))
        if len(found) > 1 and all(re.fullmatch(r"[A-Z][^\s,]*", item.text) and not item.is_mapping for item in value):
            self.warn(keys[0], "bad-value", 'in a list, each comma starts a new name; write "Voss, Ida" in quotes')
        return found

    def orcid(self, key: str, value: Node) -> str:
        found = identifiers.orcid(value.text)
        if value and not found:
            self.warn(key, "bad-identifier", f"{value.text[:80]!r} is no ORCID iD, so it is left out; correct it")
        return found

    def leftovers(self, exempt: Collection[str] = ()) -> Iterator[tuple[str, Node, str]]:
        """Each unknown key with its value, and the known key that it may be a misspelling of."""
        for key, value in self.left.items():
            yield key, value, "" if key in exempt else _nearest(key, self.known)

    def named(self, key: str, item: Node) -> tuple[Credit, ...]:
        """One name, as text or as a mapping."""
        if not item.is_mapping:
            return values.name_field(item.text)
        if whole := item.first("organisation", "organization").text:
            named: tuple[Credit, ...] = (names.organisation(whole),)
        elif item.first("family", "given"):
            named = values.name_parts(*(item[part].text for part in ("family", "given", "particle", "suffix")))
        else:
            named = values.literal_name(item["literal"].text) or values.name_field(item["name"].text)
        if not any(credit.name.family for credit in named):
            self.warn(key, "bad-value", f"one of the `{key}` has no name and is left out; give it a `name`")
        named = values.described(
            named,
            orcid=self.orcid(key, item.first("orcid", "ORCID")),
            affiliations=item.first("affiliation", "affiliations").texts,
            corresponding=bool(values.flag(item["corresponding"])),
        )
        return tuple(names.detailed(credit, role=item["role"].text) for credit in named)


def references(written: Node) -> tuple[str, ...]:
    """Identifiers, keys or addresses. YAML reads the item `doi: 10.5555/x` as a mapping."""
    found: list[str] = []
    for item in written:
        labelled = (value.text if key == "key" else f"{key}:{value.text}" for key, value in item.members())
        found += labelled if item.is_mapping else re.split(r",\s+", item.text)
    return tuple(filter(None, found))


def links(written: Node, kind: LinkKind = "other") -> Iterator[Link]:
    """Addresses, pairs of label and address, or mappings with `url` and `label`; alone or in a list."""
    for item in written:
        if not item.is_mapping:
            yield Link(kind, item.text)
        elif "url" in item.value or "link" in item.value:
            label = item.first("label", "name", "title", "type", "icon").plain
            yield _labelled(kind, label, item.first("url", "link").text)
        else:
            yield from (_labelled(kind, label, value.text) for label, value in item.members())


def _labelled(kind: LinkKind, label: str, url: str) -> Link:
    """A link labelled "Code" is the work's code."""
    return Link((values.link_kind(label) or kind) if kind == "other" else kind, url, label)


def body(markdown: str) -> Prose:
    if not markdown.strip():
        return NO_PROSE
    from bibsite.readers.formats.markdown import prose

    return prose.parse(markdown)


def _nearest(key: str, known: set[str]) -> str:
    from difflib import get_close_matches

    choices = sorted(known)
    transposed = [choice for choice in choices if sorted(choice) == sorted(key)]
    return next(iter(transposed or get_close_matches(key[:100], choices, 1, 0.8)), "")
