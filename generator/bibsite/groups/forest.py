"""Groups while they are being gathered: their works, their nesting and their addresses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bibsite import filing, limits
from bibsite.groups.renaming import name_key
from bibsite.model import Group
from bibsite.text.fold import digest, slugify


@dataclass(eq=False)
class Node:
    identity: str  # what tells it from a namesake
    spellings: Counter[str] = field(default_factory=Counter)
    chosen_name: str = ""  # outranks the spellings
    names: list[str] = field(default_factory=list)  # all else that it answers to
    stems: list[str] = field(default_factory=list)  # the text of its slug, then that of its former slugs
    spare_stems: set[str] = field(default_factory=set)  # of former slugs that yield to any group's own
    former_identities: set[str] = field(default_factory=set)  # what may have told it from a namesake before
    parent: "Node | None" = None
    works: set[int] = field(default_factory=set)  # by position

    @property
    def name(self) -> str:
        return self.chosen_name or max(self.spellings, key=lambda name: (self.spellings[name], name.swapcase()))

    def lineage(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent


@dataclass(eq=False)
class Tree:
    """The groups of one grouping."""

    slug: str
    name: str = ""
    nodes: list[Node] = field(default_factory=list)
    shared_slugs: set[str] = field(default_factory=set)  # namesakes had them, whom `[rename]` may have joined or hidden
    _by_name: defaultdict[str, list[Node]] = field(default_factory=lambda: defaultdict(list))
    _by_path: dict[tuple[str, ...], Node] = field(default_factory=dict)

    def add(self, node: Node) -> Node:
        self.nodes.append(node)
        for key in {*map(name_key, (node.name, *node.names))}:
            self._by_name[key].append(node)
        return node

    def at(self, path: Sequence[str], *, counted: bool = True) -> Node:
        """The group with this chain of names, the outermost first. Those that are new are made."""
        parent: Node | None = None
        key: tuple[str, ...] = ()
        for depth, name in enumerate(path[: limits.NESTING], 1):
            key += (name_key(name),)
            if key not in self._by_path:
                names = ["/".join(path[:depth])] if parent else []
                made = Node("/".join(key), Counter([name]), names=names, stems=[" ".join(key)], parent=parent)
                self._by_path[key] = self.add(made)
            parent = self._by_path[key]
            parent.spellings[name] += counted
        assert parent is not None
        return parent

    def slug_of(self, stem: str) -> str:
        return f"{self.slug}-{slugify(stem) or digest(stem)}"

    def find(self, name: str) -> list[Node]:
        """A name that is a whole path means that group alone."""
        exact = self._by_path.get((name_key(name),))
        return [exact] if exact else self._by_name.get(name_key(name), [])

    def in_order(self) -> Iterator[Node]:
        """Each parent before its children, and otherwise from A to Z."""
        children: defaultdict[Node | None, list[Node]] = defaultdict(list)
        for node in sorted(
            self.nodes, key=lambda node: (filing.of_title(node.name), node.name, node.identity), reverse=True
        ):
            children[node.parent].append(node)
        waiting = children[None]
        while waiting:
            yield (node := waiting.pop())
            waiting += children[node]


def grouping_slug(name: str) -> str:
    return slugify(name, 30) or digest(name)


def as_groups(trees: Sequence[Tree]) -> dict[Node, Group]:
    """As with people, a slug that several groups claim lists them, and each lives at that slug plus a tag."""
    nodes = {node: tree for tree in trees for node in tree.in_order()}
    claims = {node: list(dict.fromkeys(map(tree.slug_of, node.stems))) for node, tree in nodes.items()}
    claimants = Counter(slug for claimed in claims.values() for slug in claimed)
    shared = {slug for slug, count in claimants.items() if count > 1}
    once_shared = shared.union(*(tree.shared_slugs for tree in trees))
    slugs: dict[Node, str] = {}
    taken = set(claimants)
    for node, claimed in claims.items():
        tagged = {slug: f"{slug}-{digest(node.identity)}" for slug in claimed if slug in shared}
        slug = tagged.get(claimed[0], claimed[0])
        while slug != claimed[0] and slug in taken:
            slug = f"{claimed[0]}-{digest(slug, 8)}"
        taken.add(slug)
        slugs[node] = slug
        identities = {node.identity, *node.former_identities}
        claimed += [f"{slug}-{digest(each)}" for slug in claimed if slug in once_shared for each in identities]
        claimed += map(nodes[node].slug_of, node.spare_stems)
    current = set(slugs.values())
    return {
        node: Group(
            slug=slugs[node],
            name=node.name,
            grouping=tree.slug,
            grouping_name=tree.name,
            parent=slugs[node.parent] if node.parent else "",
            former_slugs=tuple(sorted(set(claims[node]) - current)),
            names=tuple(name for name in dict.fromkeys(node.names) if name != node.name),
        )
        for node, tree in nodes.items()
    }
