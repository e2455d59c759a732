"""Grants and units: which of the records' mentions are the same one, and what the owner calls it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from bibsite.groups.renaming import Table, name_key
from bibsite.identifiers import is_placeholder
from bibsite.likeness import issuer, real_id
from bibsite.model import Grant, Unit
from bibsite.text.fold import words

Mention = TypeVar("Mention", Grant, Unit)
# More than this under one name or number are not compared, which keeps the time linear.
_CROWD = 50
_DISTINCTIVE = re.compile(r"(?=.*[a-z])(?=(?:.*\d){4}).{8,60}")


def label(mention: Grant | Unit) -> str:
    """What its group is called. Empty for a bare funder, which is no grant."""
    if isinstance(mention, Unit):
        return mention.name or mention.short or mention.id
    return mention.name or (f"{mention.funder} {mention.number}".strip() if number_key(mention) else mention.id)


@lru_cache(maxsize=2**16)
def number_key(mention: Grant | Unit) -> str:
    if isinstance(mention, Unit) or is_placeholder(mention.number):
        return ""
    return "".join(words(mention.number))


@dataclass(eq=False)
class Entity:
    """The mentions of one grant or unit, with the number of works that have each."""

    mentions: Counter[Grant | Unit] = field(default_factory=Counter)

    def ranked(self) -> list[Grant | Unit]:
        """The best spelling first: a real name, then the commonest, in mixed case, the longest."""

        def rank(mention: Grant | Unit) -> tuple[object, ...]:
            name = mention.name if isinstance(mention, Grant) or mention.name != mention.short else ""
            return bool(name), self.mentions[mention], not name.isupper(), len(name), repr(mention)

        return sorted(self.mentions, key=rank, reverse=True) if len(self.mentions) > 1 else list(self.mentions)

    @property
    def ids(self) -> set[str]:
        return {mention.id for mention in self.mentions if real_id(mention.id)}

    @property
    def numbers(self) -> set[str]:
        return set(map(number_key, self.mentions)) - {""}

    @property
    def funders(self) -> set[str]:
        return {mention.funder for mention in self.mentions if isinstance(mention, Grant)} - {""}

    def names(self) -> list[str]:
        """All that the owner may call it by, the most exact first."""
        ranked = self.ranked()
        grants = [mention for mention in ranked if isinstance(mention, Grant)]
        found = (
            *sorted(self.ids),
            *map(label, ranked),
            *(mention.short for mention in ranked if isinstance(mention, Unit)),
            *(f"{grant.funder} {grant.number}".strip() for grant in grants if grant.number),
            *(grant.number or ("" if grant.name else grant.funder) for grant in grants),
        )
        return list(dict.fromkeys(filter(None, found)))

    def merged(self, kind: type[Mention], name: str = "") -> Mention:
        """One mention with the best of every part."""
        ranked = self.ranked()
        parts = {part: next((v for m in ranked if (v := getattr(m, part))), "") for part in kind.__struct_fields__}
        return kind(**(parts | {"name": name} if name else parts))


def match(mentions: Iterable[Mention]) -> list[Entity]:
    """By id, then by number, then by name. A mention that fits two different entities joins neither."""
    by_id: defaultdict[object, Entity] = defaultdict(Entity)
    for mention, count in sorted(Counter(mentions).items(), key=repr):
        by_id[mention.id if real_id(mention.id) else mention].mentions[mention] = count
    entities = _join(list(by_id.values()), lambda entity: entity.numbers, _same_number)
    return _join(entities, _name_keys, _same_name)


def renamed(entities: Iterable[Entity], table: Table) -> Mapping[Entity, str | None]:
    """The owner's name for each entity that has one, or None for one that is hidden."""
    found = ((entity, table.first(entity.names())) for entity in (entities if table else ()))
    return {entity: name for entity, name in found if name != ""}


def ids_conflict(one: Entity, other: Entity) -> bool:
    return not {*map(issuer, one.ids)}.isdisjoint(map(issuer, other.ids))


def _join(
    entities: list[Entity], keys_of: Callable[[Entity], set[str]], agree: Callable[[Entity, Entity], bool]
) -> list[Entity]:
    holders: defaultdict[str, list[Entity]] = defaultdict(list)
    for entity in entities:
        for key in keys_of(entity):
            holders[key].append(entity)
    successor: dict[Entity, Entity] = {}

    def current(entity: Entity) -> Entity:
        while entity in successor:
            entity = successor[entity]
        return entity

    for key in sorted(key for key, holding in holders.items() if 1 < len(holding) <= _CROWD):
        alike = list(dict.fromkeys(map(current, holders[key])))
        for entity in alike.copy():
            fitting = [other for other in alike if other is not entity and agree(entity, other)]
            if fitting and all(agree(a, b) for at, a in enumerate(fitting) for b in fitting[:at]):
                # Two entities that differ may both fit a bare name, and then neither may take it.
                rivals = (o for o in alike if o is not entity and o not in fitting and agree(o, fitting[0]))
                if not any(rivals):
                    fitting[0].mentions.update(entity.mentions)
                    successor[entity] = fitting[0]
                    alike.remove(entity)
    return [entity for entity in entities if entity not in successor]


def _name_keys(entity: Entity) -> set[str]:
    shorts = (mention.short for mention in entity.mentions if isinstance(mention, Unit))
    return {name_key(name) for name in (*(mention.name for mention in entity.mentions), *shorts)} - {""}


def _same_number(one: Entity, other: Entity) -> bool:
    """Records name a funder in many ways, or several of its offices, so a distinctive number needs no funder."""
    if ids_conflict(one, other):
        return False
    distinctive = any(map(_DISTINCTIVE.fullmatch, one.numbers & other.numbers))
    return distinctive or _same_funder(one, other) or bool(_name_keys(one) & _name_keys(other))


def _same_name(one: Entity, other: Entity) -> bool:
    if ids_conflict(one, other):
        return False
    if one.numbers and other.numbers:
        return not one.numbers.isdisjoint(other.numbers)
    # Two units with one short name and different long ones are different units.
    longs = [{name_key(m.name) for m in e.mentions if isinstance(m, Unit) and m.name != m.short} for e in (one, other)]
    shorts = [{name_key(m.short) for m in e.mentions if isinstance(m, Unit)} for e in (one, other)]
    if all(longs) and longs[0].isdisjoint(longs[1] | shorts[1]) and longs[1].isdisjoint(shorts[0]):
        return False
    return _same_funder(one, other)


def _same_funder(one: Entity, other: Entity) -> bool:
    pairs = [(a, b) for a in one.funders for b in other.funders]
    return not pairs or any(name_key(a) == name_key(b) or _abbreviates(a, b) or _abbreviates(b, a) for a, b in pairs)


def _abbreviates(short: str, long: str) -> bool:
    """ "DFG" and "Deutsche Forschungsgemeinschaft": the initial of every long word, and other letters in order."""
    if not (short.isascii() and short.isalpha() and short.isupper() and 1 < len(short) < 9):
        return False
    if short.lower() in words(long):
        return True
    initials = ".*".join(word[0] for word in words(long) if len(word) > 3)
    return bool(re.match(initials, short.lower()) and re.match(".*?".join(short.lower()), " ".join(words(long[:100]))))
