"""The groups that the owner names in `[[groups.list]]`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from bibsite import limits, owner
from bibsite.config import Config
from bibsite.config.groups import Grouping, Listed
from bibsite.groups import tenure
from bibsite.groups.forest import Node, Tree
from bibsite.likeness import Directory
from bibsite.model import Person, Work
from bibsite.problems import Report, warning

Warn = Callable[[str, str, str], None]  # the kind, what the owner wrote, and what is wrong with it


class Lister:
    """Finds the works and people that the settings name, and reports those that it cannot."""

    def __init__(self, works: Sequence[Work], persons: Sequence[Person], config: Config, report: Report) -> None:
        self._works, self._config, self._report = works, config, report
        self._find_works, self._directory = owner.finder(works), Directory(persons)

    def add(self, grouping: Grouping, tree: Tree) -> None:
        for listed in grouping.listed:
            warn = partial(self._warn, grouping, listed)
            node = _group(tree, listed.name, warn)
            if node is None:
                continue
            for written in listed.works:
                if not (found := self._find_works(written)):
                    warn("no-such-work", written, "is no listed work's identifier or key; correct it")
                node.works.update(found)
            for written in listed.members:
                node.works.update(self._works_of(written, warn))
            if listed.parent and (parent := _group(tree, listed.parent, warn)):
                lineage = list(parent.lineage())
                if node in lineage or len(lineage) >= limits.NESTING:
                    warn("bad-parent", listed.parent, "cannot enclose it; correct a `parent`")
                else:
                    node.parent = parent

    def _works_of(self, written: str, warn: Warn) -> list[int]:
        found = self._directory.find(written)
        if len(found) != 1:
            choices = " or ".join(repr(person.slug) for person in found[:5])
            advice = f"could be several people; write {choices}" if found else "is nobody in the records; correct it"
            warn("unclear-person" if found else "no-such-person", written, advice)
            return []
        profile = found[0].profile if self._config.members.within_tenure else None
        return [at for at in self._credited[found[0].slug] if not profile or tenure.covers(profile, self._works[at])]

    @cached_property
    def _credited(self) -> defaultdict[str, list[int]]:
        positions = defaultdict(list)
        for position, work in enumerate(self._works):
            for credit in tenure.credits_of(work):
                positions[credit.person].append(position)
        return positions

    def _warn(self, grouping: Grouping, listed: Listed, kind: str, written: str, fault: str) -> None:
        place = self._config.place_of(grouping.name, listed.name, written)
        self._report(warning(kind, place, f"in the group {listed.name!r}, {written!r} {fault}"))


def _group(tree: Tree, name: str, warn: Warn) -> Node | None:
    found = tree.find(name.strip()) or [tree.at([name.strip()])]
    if len(found) == 1:
        return found[0]
    choices = " or ".join(repr((node.names or [node.name])[0]) for node in found[:5])
    warn("unclear-group", name, f"names several groups; write {choices}")
    return None
