"""The lists of years, types, venues and keywords that are gone, and where their works are now."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from bibsite.config.site import Browse
from bibsite.model import Work
from bibsite.pages import lists, redirects
from bibsite.pages.base import Pointer


def plan(topic: Browse, works: Sequence[Work], values: lists.Values) -> Iterator[tuple[str, dict[str, Pointer]]]:
    """Each lost address with its targets. `works` includes those that no list shows, and `values` are today's."""
    address_of = cache(partial(lists.value_address, topic))
    listed = {address for address, (_, shown) in values.items() if len(shown) > 1}
    held: defaultdict[str, list[tuple[Work, str]]] = defaultdict(list)
    for work in works:
        for address, successor in _places(topic, work, address_of).items():
            if address not in listed:
                held[address].append((work, successor))

    for address, holders in held.items():
        # A list takes two works, and a work with former slugs may have been two.
        first = holders[0][0]
        if len(holders) == 1 and not (first.former_slugs and len(first.sources) > 1):
            continue
        targets: dict[str, Pointer] = {}
        for work, successor in holders:
            if successor in listed:
                targets[successor] = Pointer(values[successor][0], successor)
            else:
                targets[work.address] = redirects.pointer(work)
        yield address, targets


def _places(topic: Browse, work: Work, address_of: Callable[[str], str]) -> dict[str, str]:
    """Each list that could have held the work, with the address of the same venue or keyword today, if it has one."""
    places = {address_of(value): "" for value in lists.values_of(topic, work)}
    successor = address_of(work.venue) if topic == "venues" and work.overruled and work.venue else ""
    for description in work.overruled:
        for value in lists.values_of(topic, description):
            places.setdefault(address_of(value), successor)
    for former, keyword in work.renamed_keywords if topic == "keywords" else ():
        places.setdefault(address_of(former), address_of(keyword))
    return places
