"""Departments, projects, grants and topics. docs/groups.md gives the rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bibsite import answers
from bibsite.answers import Answer
from bibsite.config import FILE, Config
from bibsite.groups import forest, origins, renaming, sparse, spellings
from bibsite.groups.forest import Node, Tree
from bibsite.groups.renaming import Table, name_key, with_new_names
from bibsite.model import Essay, Group, Person, Work
from bibsite.problems import Problem, Report, doubt, warning


def assign(
    works: Sequence[Work],
    persons: Sequence[Person],
    essays: Sequence[Essay],
    config: Config,
    report: Report,
    given: Sequence[Answer] = (),
) -> tuple[tuple[Work, ...], tuple[Group, ...]]:
    """The works with `[rename]` and the answers applied and their groups set, and the groups by grouping."""
    parts = config.rename.__struct_fields__
    tables = {part: Table(renaming.answered(given, part) | getattr(config.rename, part)) for part in parts}
    shown = list(works)
    if tables["keywords"] or tables["venues"]:
        shown = [with_new_names(work, tables["keywords"], tables["venues"]) for work in works]
    shown = spellings.unified(shown, tables["keywords"].new_names() | tables["venues"].new_names())
    carried = [origins.carried(shown, "units", tables["units"]), origins.carried(shown, "grants", tables["grants"])]
    for part, table in tables.items():
        unused = set(table.unused())
        for old in filter(unused.__contains__, getattr(config.rename, part)):
            message = f"no work has {old!r} among its {part}; correct or remove it"
            report(doubt("unused-rename", config.place_of("rename", old), message))
        for answer in given if unused else ():
            if (answer.about, answer.verdict) == (part, "same") and unused.issuperset(answer.names[1:]):
                report(answers.stale(answer.place, f"no work has {answer.names[1]!r} among its {part} any more"))

    automatic = {tree: list(tree.nodes) for tree in carried}
    # Addresses are given first, so that none depends on which groups are left out.
    groups = forest.as_groups(_trees(shown, persons, carried, config, report))
    groups = dict(zip(groups, _introduced(tuple(groups.values()), essays, report), strict=True))
    introduced = [node for node, group in groups.items() if group.introduction]
    for node in sparse.nodes(automatic, introduced, config, report):
        del groups[node]
    origins.pass_to_published(shown, groups)
    for position, slugs in _memberships(groups).items():
        shown[position] = replace(shown[position], groups=tuple(slugs))
    if config.members.within_tenure:
        from bibsite.groups import tenure

        shown = list(tenure.marked(shown, persons))
    return tuple(shown), tuple(groups.values())


def doubts(works: Sequence[Work], config: Config, given: Sequence[Answer] = ()) -> Iterator[Problem]:
    """Names that nearly agree, in the works that `assign` returned."""
    from bibsite.groups import lookalikes

    return lookalikes.doubts(works, config, given)


def named(groups: Sequence[Group], written: str) -> list[Group]:
    """Those that the owner may mean by a slug, a name or an id, perhaps after the grouping's name and a slash."""
    key = name_key(written.strip())
    grouping, _, rest = written.partition("/")
    return (
        [group for group in groups if group.slug == written]
        or [group for group in groups if name_key(group.name) == key]
        or [group for group in groups if key in map(name_key, group.names) or written in group.former_slugs]
        or (rest and named([g for g in groups if name_key(grouping) in (g.grouping, name_key(g.grouping_name))], rest))
        or []
    )


def _trees(
    works: Sequence[Work], persons: Sequence[Person], carried: list[Tree], config: Config, report: Report
) -> list[Tree]:
    """The owner's groupings, then units and grants. Those two keep their addresses when the owner names them."""
    if not config.groups:
        return carried
    from bibsite.groups.listed import Lister

    lister = Lister(works, persons, config, report)
    known = {tree.slug: tree for tree in carried}
    trees = []
    for grouping in config.groups:
        slug = grouping.origin if grouping.origin in ("units", "grants") else forest.grouping_slug(grouping.name)
        tree = known.setdefault(slug, Tree(slug))
        tree.name = tree.name or grouping.name
        trees.append(tree)
        origins.written(works, grouping, tree)
        lister.add(grouping, tree)
        if not tree.nodes:
            message = f"no work falls in the grouping {grouping.name!r}; check its `from`, `under` or `field`"
            report(warning("empty-grouping", config.place_of(grouping.name), message))
    return list(dict.fromkeys([*trees, *carried]))


def _memberships(groups: dict[Node, Group]) -> dict[int, list[str]]:
    for node in reversed(groups):  # children come after their parents
        if node.parent:
            node.parent.works |= node.works
    slugs = defaultdict(list)
    for node, group in groups.items():
        for position in node.works:
            slugs[position].append(group.slug)
    return slugs


def _introduced(groups: tuple[Group, ...], essays: Sequence[Essay], report: Report) -> tuple[Group, ...]:
    chosen: dict[str, Essay] = {}
    for essay in essays:
        found = named(groups, essay.group) if essay.group else None
        if found is None:
            continue
        if len(found) != 1:
            choices = " or ".join(group.slug for group in (found or _nearest(groups, essay.group))[:5])
            advice = f"write {choices}" if choices else f"declare it in {FILE}"
            message = (
                f"{essay.group!r} names {'several groups' if found else 'no group'}, so this is not shown; {advice}"
            )
            report(warning("unclear-group" if found else "no-such-group", essay.place, message))
        elif (first := chosen.setdefault(found[0].slug, essay)) is not essay:
            message = f"{first.place.file} already introduces {found[0].name!r}, so this is not shown; join the two"
            report(warning("repeated-introduction", essay.place, message))
    return tuple(replace(g, introduction=chosen[g.slug].body) if g.slug in chosen else g for g in groups)


def _nearest(groups: Sequence[Group], written: str) -> list[Group]:
    from difflib import get_close_matches

    by_name = {name_key(group.name): group for group in groups}
    return [by_name[name] for name in get_close_matches(name_key(written), by_name, n=1)]
