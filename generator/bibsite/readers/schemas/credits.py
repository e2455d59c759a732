"""Names as tagged text and tables list them, and what other fields say of those names."""

import re
from collections.abc import Iterable, Iterator

from bibsite import limits, names
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.schemas.fields import Fields
from bibsite.text.fold import words


def take(found: Fields) -> None:
    """Read every role from a format that has one name on each line."""
    for role in ("authors", "editors", "translators"):
        found.credits[role] = each(found.lines(role))
    found.credits["contributors"] = [names.detailed(c, role="supervisor") for c in each(found.lines("supervisors"))]
    found.credits["authors"] += map(names.organisation, found.lines("organisations"))


def each(lines: list[str]) -> list[Credit]:
    limits.check_authors(len(lines))
    return [credit for line in lines for credit in _on_line(" ".join(line.split()))]


def _on_line(line: str) -> Iterable[Credit]:
    if line.endswith(",") and "," not in line[:-1].replace(",,", ""):  # EndNote's sign for an organisation
        return [names.organisation(line[:-1].replace(",,", ","))]
    if ",, " in line and line.count(",") == 2 * line.count(",,"):
        return [names.organisation(line.replace(",,", ","))]
    return values.name_field(line)


def affiliate(credits: list[Credit], addresses: Iterable[tuple[str, str]]) -> list[Credit]:
    """Give each address to those whom it names, as in ("Voss, Ida; Brandt, O.", "Pond Institute")."""
    places: dict[int, list[str]] = {}
    index = _Index(credits)
    for named, address in addresses:
        for position in index.positions(names.without_emails(named).split(";")):
            places.setdefault(position, []).append(address)
    return [names.detailed(c, affiliations=places[n]) if n in places else c for n, c in enumerate(credits)]


def identify(credits: list[Credit], orcids: Iterable[tuple[str, str]]) -> list[Credit]:
    """Give each ORCID iD to the one author whose name fits. Two iDs for one author cancel out."""
    claims: dict[int, set[str]] = {}
    index = _Index(credits)
    for name, orcid in orcids:
        for position in index.positions([name]):
            claims.setdefault(position, set()).add(orcid)
    return [
        names.detailed(c, orcid=min(claims[n])) if len(claims.get(n, ())) == 1 else c for n, c in enumerate(credits)
    ]


def correspond(credits: list[Credit], named: str) -> list[Credit]:
    """Mark those whom "Voss, I; Brandt, O" names as corresponding authors."""
    marked = set(_Index(credits).positions(named.split(";"))) if named else set()
    return [names.detailed(credit, corresponding=True) if n in marked else credit for n, credit in enumerate(credits)]


def parenthesised(written: str) -> Iterator[tuple[str, str]]:
    """Embase's addresses: "(Voss I.; Brandt O.) Pond Institute, Leeds"."""
    starts = list(re.finditer(r"(?:^|(?<=[;,\n]) ?)\(([^().]++\.[^()]*+)\) ", written))
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        yield start[1], written[start.end() : following.start() if following else None]


class _Index:
    """Finds authors by family name and as much of the given names as both spellings have."""

    def __init__(self, credits: list[Credit]) -> None:
        self.families: dict[str, dict[tuple[str, ...], list[int]]] = {}
        for position, credit in enumerate(credits):
            family, given = _parts(credit)
            self.families.setdefault(family, {}).setdefault(given, []).append(position)

    def positions(self, written: Iterable[str]) -> Iterator[int]:
        for name in written:
            family, given = _parts(names.parse(name))
            namesakes = self.families.get(family, {})
            fitting = namesakes.get(given) or [n for other, at in namesakes.items() if _fits(given, other) for n in at]
            if len(fitting) == 1:
                yield fitting[0]


def _parts(credit: Credit) -> tuple[str, tuple[str, ...]]:
    return "".join(words(credit.name.surname)), tuple(words(credit.name.given))


def _fits(given: tuple[str, ...], other: tuple[str, ...]) -> bool:
    pairs = zip(given, other, strict=False)
    return "".join(given) == "".join(other) or all(a == b or a == b[0] or b == a[0] for a, b in pairs)
