"""A record's text: repaired, within the limits, and with nothing private in it."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import structs

from bibsite import languages, limits, names, text
from bibsite.model import CREDIT_FIELDS
from bibsite.patterns import lazy
from bibsite.readers.values.letters import repaired
from bibsite.readers.values.privacy import is_private
from bibsite.text import Text

T = TypeVar("T")
Fields = dict[str, Any]  # a `Record`'s, while it is tidied

_NO_TEXT = frozenset((*CREDIT_FIELDS, "place", "format", "type", "issued", "identifiers", "unread", "uri"))
_ADDRESSES = ("url", "key", "other_keys", "old_addresses")  # these may hold an @, and must match as they are
_VENUES = ("container_title", "container_short", "event_title", "series", "publisher")  # plain text everywhere
# One with a command or a script, or a short one such as `$p$`; not two prices, and not "Ca$h and Ri$k".
_FORMULA = lazy(r"\$(?![\s$])((?=[^$]*[\\^_])(?!\d+[ ,.])[^$]{1,300}|[^\s$]{1,12}(?=\$(?!\d)))(?<!\s)\$")
# A heading, or word that there is no abstract.
_BEFORE_ABSTRACT = lazy(
    r"""\W? (?i: (?:no\ )? abstract (?:\ not)? (?:\ available)? | n/a ) \W*\Z
      | (?i:abstract):\s | ABSTRACT\s (?=[A-Z][a-z ])""",
    re.X,
)
# Catalogues mark the article that sorting skips: "<<Die>> Teiche", "¬Die¬ Teiche".
_NON_FILING = lazy(r"(?:^|(?<=[:.;=] ))(?:<<|¬)([^\W\d_]{1,5}['’]? ?)(?:>>|¬)(?= ?\S)")


def tidy(fields: Fields) -> None:
    for field, value in fields.items():
        if value and field not in _NO_TEXT:
            fields[field] = _clean(value, field)
    fields["title"] = text.one_line(fields["title"])
    for field in _VENUES:
        if "$" in fields[field]:
            fields[field] = _FORMULA.sub(_plain_formula, fields[field])
    if ":" in fields["publisher"] or ":" in fields["publisher_place"]:
        _part_place_from_publisher(fields)
    if fields["abstract"]:
        fields["abstract"] = _abstract(fields["abstract"])
    if fields["language"]:
        fields["language"] = languages.tag(fields["language"])
    if fields["keywords"]:
        fields["keywords"] = tuple({word.casefold(): word for word in reversed(fields["keywords"])}.values())[::-1]
    if fields["custom"] or fields["private"]:
        _set_private_apart(fields)


def unique(values: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(filter(None, values)))


def _clean(value: Any, field: str) -> Any:
    if type(value) is str:
        limits.check_length(len(value))
        return text.squeeze(value if field in _ADDRESSES else names.without_emails(_mended(value)))
    if type(value) is Text:
        limits.check_length(len(value.plain))
        if (source := _mended(value.source)) != value.source:
            value = text.from_marked(source.replace("\n", text.PARAGRAPH))
        # PubMed and Scopus put correspondence addresses in abstracts and notes.
        if "@" in value.plain and field in ("abstract", "note"):
            return Text(names.without_emails(value.plain), names.without_emails(value.marked))
    elif type(value) is tuple and type(value[0]) is str:
        return unique(_clean(item, field) for item in value)
    elif field in ("grants", "units"):
        return unique(type(item)(*(_clean(part, field) for part in structs.astuple(item))) for item in value)
    return value


def _mended(written: str) -> str:
    written = repaired(written)
    return _NON_FILING.sub(r"\1", written) if "<<" in written or "¬" in written else written


def _plain_formula(formula: re.Match[str]) -> str:
    from bibsite.text import formulas

    return formulas.plain(formula[1])


def _part_place_from_publisher(fields: Fields) -> None:
    """Catalogues give "Cham" and "Cham: Pond Press"."""
    place = fields["publisher_place"] = fields["publisher_place"].rstrip(" :")
    before, colon, publisher = fields["publisher"].partition(":")
    if colon and before.strip().casefold() == place.casefold():
        fields["publisher"] = publisher.strip()


def _abstract(written: Text) -> Text:
    source = written.source.partition("[ABSTRACT FROM ")[0]  # EBSCO's terms of use follow
    if heading := _BEFORE_ABSTRACT.match(source):
        source = source[heading.end() :]
    return written if source == written.source else text.from_marked(source.rstrip())


def _set_private_apart(fields: Fields) -> None:
    custom, private = [], [(name.lower(), value) for name, value in fields["private"] if value.strip()]
    for name, value in fields["custom"]:
        limits.check_length(len(value))
        name = text.squeeze(name).lower()
        if is_private(name):
            private.append((name, value))
        elif value := names.without_emails(text.squeeze(value)):
            custom.append((name, value))
    fields["custom"], fields["private"] = tuple(custom), tuple(private)
