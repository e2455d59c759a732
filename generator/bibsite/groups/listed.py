"""The groups that the owner names in `[[groups.list]]`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from bibsite import limits, owner
from bibsite.config import FILE
from bibsite.config.groups import Grouping
from bibsite.groups import tenure
from bibsite.groups.forest import Node, Tree
from bibsite.likeness import Directory
from bibsite.model import Person, Work
from bibsite.problems import Report, warning


class Lister:
    """Finds the works and people that the settings name, and reports those that it cannot."""

    def __init__(self, works: Sequence[Work], persons: Sequence[Person], within_tenure: bool, report: Report) -> None:
        self._works, self._within_tenure, self._report = works, within_tenure, report
        self._find_works, self._directory = owner.finder(works), Directory(persons)

    def add(self, grouping: Grouping, tree: Tree) -> None:
        for listed in grouping.listed:
            node = self._group(tree, listed.name)
            if node is None:
                continue
            for written in listed.works:
                if not (found := self._find_works(written)):
                    self._warn(
                        "no-such-work", node, f"no listed work has the identifier or key {written!r}; correct it"
                    )
                node.works.update(found)
            for written in listed.members:
                node.works.update(self._works_of(written, node))
            if listed.parent and (parent := self._group(tree, listed.parent)):
                lineage = list(parent.lineage())
                if node in lineage or len(lineage) >= limits.NESTING:
                    self._warn("bad-parent", node, f"{parent.name!r} cannot enclose it; correct a `parent`")
                else:
                    node.parent = parent

    def _group(self, tree: Tree, name: str) -> Node | None:
        found = tree.find(name.strip()) or [tree.at([name.strip()])]
        if len(found) == 1:
            return found[0]
        choices = " or ".join(repr((node.names or [node.name])[0]) for node in found[:5])
        self._report(warning("unclear-group", None, f"{FILE}: {name!r} names several groups; write {choices}"))
        return None

    def _works_of(self, written: str, node: Node) -> list[int]:
        found = self._directory.find(written)
        if len(found) != 1:
            choices = " or ".join(repr(person.slug) for person in found[:5])
            advice = f"could be several people; write {choices}" if found else "is nobody in the records; correct it"
            self._warn("unclear-person" if found else "no-such-person", node, f"the member {written!r} {advice}")
            return []
        profile = found[0].profile if self._within_tenure else None
        return [at for at in self._credited[found[0].slug] if not profile or tenure.covers(profile, self._works[at])]

    @cached_property
    def _credited(self) -> defaultdict[str, list[int]]:
        positions = defaultdict(list)
        for position, work in enumerate(self._works):
            for credit in tenure.credits_of(work):
                positions[credit.person].append(position)
        return positions

    def _warn(self, kind: str, node: Node, message: str) -> None:
        self._report(warning(kind, None, f"{FILE}: in the group {node.name!r}, {message}"))
