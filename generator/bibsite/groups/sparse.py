"""The units and grants that have too few works to be groups."""

from collections.abc import Sequence

from bibsite.config import FILE, Config
from bibsite.groups.forest import Node, Tree
from bibsite.problems import Report, doubt

_MANY = 100  # groups of a single work


def nodes(carried: dict[Tree, list[Node]], introduced: Sequence[Node], config: Config, report: Report) -> set[Node]:
    """`carried` holds the groups that the records gave. One that the owner lists or introduces always stays."""
    listed = [group for grouping in config.groups for group in grouping.listed]
    names = {name.strip() for group in listed for name in (group.name, group.parent) if name}
    sparse: set[Node] = set()
    for tree, automatic in carried.items():
        fewest = getattr(config.automatic, tree.slug)
        if fewest is not True:
            sparse.update(node for node in automatic if fewest is False or len(node.works) < fewest)
            sparse.difference_update(node for name in names for node in tree.find(name))
        elif (single := sum(len(node.works) == 1 for node in automatic)) >= _MANY:
            message = (
                f"{single:,} {tree.slug} have a single work, and each is a group with its own pages; to leave those "
                f"out, write `{tree.slug} = 2` under [automatic] in {FILE}, or `{tree.slug} = 1` to keep them"
            )
            report(doubt("many-groups", config.place_of("automatic"), message))
    return sparse.difference(introduced)
