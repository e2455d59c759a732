"""The groups that the records themselves give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from bibsite.config.groups import Grouping
from bibsite.groups import entities
from bibsite.groups.entities import Entity, label
from bibsite.groups.forest import Node, Tree
from bibsite.groups.renaming import Table, name_key
from bibsite.model import Grant, Unit, Work
from bibsite.text.fold import slugify

Carried = Literal["units", "grants"]
_MOST_COMBINED = 20  # spellings of one grant


def carried(works: list[Work], part: Carried, table: Table) -> Tree:
    """A group for each unit or grant. In `works`, each is given its one spelling, and the hidden ones are dropped."""
    tree = Tree(part)
    carriers = {position: found for position, work in enumerate(works) if (found := getattr(work, part))}
    matched = entities.match(mention for mentions in carriers.values() for mention in mentions)
    shown: dict[Grant | Unit, tuple[Grant | Unit, Node | None]] = {}
    if table:
        bearers = Counter(slug for entity in matched for slug in {*map(tree.slug_of, _stems(entity))})
        tree.shared_slugs = {slug for slug, count in bearers.items() if count > 1}
    for name, joined in _joined(matched, table):
        merged = [entity.merged(Unit, name) if part == "units" else entity.merged(Grant, name) for entity in joined]
        node = tree.add(_node(joined, merged[0], table, renamed=bool(name))) if label(merged[0]) else None
        for entity, mention in zip(joined, merged, strict=True):
            shown |= dict.fromkeys(entity.mentions, (mention, node))
    for position, mentions in carriers.items():
        kept = dict(shown[mention] for mention in mentions if mention in shown)
        for node in filter(None, kept.values()):
            node.works.add(position)
        # Of those that the owner joined, a work shows one for each number.
        distinct = {(n or m, entities.number_key(m)): m for m, n in kept.items()}
        if (new := tuple(distinct.values())) != mentions:
            works[position] = replace(works[position], **{part: new})
    return tree


def _joined(matched: list[Entity], table: Table) -> Iterator[tuple[str, list[Entity]]]:
    """The entities of each group, with the owner's name for it if it has one."""
    new_names = entities.renamed(matched, table)
    joined: defaultdict[str, list[Entity]] = defaultdict(list)
    names: dict[str, str] = {}
    for entity, name in new_names.items():
        if name:
            names.setdefault(name_key(name), name)
            joined[name_key(name)].append(entity)
    answering: defaultdict[str, list[Entity]] = defaultdict(list)
    others = dict.fromkeys(entity for entity in matched if entity not in new_names)
    for entity in others if names else ():
        for key in {*map(name_key, entity.names())} & names.keys():
            answering[key].append(entity)
    for key, name in names.items():
        if len(answering[key]) == 1 and (target := answering[key][0]) in others:
            del others[target]
            joined[key].insert(0, target)
            # An id or a number says which one to join, and is no name to show.
            if key in map(name_key, target.ids) or "".join(key.split()) in target.numbers:
                name = label(target.ranked()[0])
        yield name, joined[key]
    yield from (("", [entity]) for entity in others)


def _node(joined: list[Entity], shown: Grant | Unit, table: Table, *, renamed: bool) -> Node:
    names = [name for entity in joined for name in entity.names()]
    mentions = [mention for entity in joined for mention in entity.ranked()]
    stems = [label(shown)] if renamed else []
    stems += (mention.short for mention in mentions if isinstance(mention, Unit) and mention.short)
    stems += filter(None, map(_stem, (shown, *mentions)))
    node = Node(_identities(joined[0], [label(shown)])[0], chosen_name=label(shown), names=names, stems=stems)
    for entity in joined:
        given = [name for name in table.trail(entity.names()) if name] if renamed else []
        node.spare_stems.update(given, _stems(entity))
        node.former_identities.update(_identities(entity, [*given, *map(label, entity.mentions)]))
        for mention in entity.mentions:  # it may have been the only one
            node.former_identities.update(_identities(Entity(Counter([mention])), [label(mention)]))
    return node


def _identities(entity: Entity, labels: list[str]) -> list[str]:
    """What can tell it from a namesake, the most lasting first."""
    return [*sorted(entity.ids), *sorted(entity.numbers)] or [f"{each} {sorted(entity.funders)}" for each in labels]


def _stems(entity: Entity) -> list[str]:
    """Of every slug that the records could give it. A grant with no name takes its funder and number from any two."""
    stems = [*map(_stem, entity.mentions), *(each.short for each in entity.mentions if isinstance(each, Unit))]
    grants = [each for each in entity.ranked()[:_MOST_COMBINED] if isinstance(each, Grant) and not each.name]
    for grant in grants:
        if not (grant.funder and grant.number):
            stems += (_stem(Grant("", grant.funder or other.funder, grant.number or other.number)) for other in grants)
    return [stem for stem in stems if stem]


def _stem(mention: Grant | Unit) -> str:
    """A slug is cut short, and must not lose a grant's number to a funder's long name."""
    if isinstance(mention, Grant) and not mention.name and entities.number_key(mention):
        return f"{slugify(mention.funder, 30)} {mention.number}"
    return label(mention)


def written(works: Sequence[Work], grouping: Grouping, tree: Tree) -> None:
    """Add the groups that a grouping takes from keywords, collections, folders or a custom field."""
    from bibsite.groups.codes import Scheme

    top = [name_key(name) for name in _path(grouping.under.replace("\\", "/"), "/")]
    field = grouping.custom_field.casefold()
    whole = {name_key(listed.name) for listed in grouping.listed}
    scheme = Scheme(grouping, tree)
    for position, work in enumerate(works):
        paths = [_below(top, path) for path in _paths(work, grouping)]
        values = list(_values(work.custom + work.other_custom, field, whole))
        paths = list(filter(None, paths + values))
        for path, caption in zip(paths, _captions(work, grouping, len(paths)), strict=True):
            node = scheme.group(path[-1], caption) if grouping.codes else _group(tree, grouping, path)
            node.works.add(position)

        # What was renamed or overruled leaves its addresses to the group that took its place.
        moves = [(old, new) for lost in work.overruled for old in _values(lost.custom, field, whole) for new in values]
        for former, keyword in work.renamed_keywords if grouping.origin == "keywords" else ():
            moves.append((_below(top, _path(former, " > ")), _below(top, _path(keyword, " > "))))
        for old, new in moves:
            if old and new and old not in values:
                stems = (" ".join(map(name_key, old[:depth])) for depth in range(1, len(old) + 1))
                node = scheme.group(new[-1]) if grouping.codes else _group(tree, grouping, new, counted=False)
                node.spare_stems.update(stems)
    scheme.name_classes()


def _captions(work: Work, grouping: Grouping, count: int) -> list[str]:
    """One for each of a work's codes; all empty when the field does not hold just as many."""
    field = grouping.caption_field.casefold()
    value = next((value for name, value in work.custom if name.casefold() == field), "") if field else ""
    captions = value.split(";") if count > 1 else [value]
    return [caption.strip() for caption in captions] if len(captions) == count else [""] * count


def pass_to_published(works: Sequence[Work], nodes: Iterable[Node]) -> None:
    """Put a work in the groups of the versions that it stands for, since lists and search show it in their place."""
    heads = {at: work.versions[0].slug for at, work in enumerate(works) if work.superseded}
    positions = {work.slug: at for at, work in enumerate(works)} if heads else {}
    for node in nodes if heads else ():
        node.works.update([positions[heads[at]] for at in node.works if at in heads])


def _group(tree: Tree, grouping: Grouping, path: list[str], *, counted: bool = True) -> Node:
    known = tree.find(path[0]) if len(path) == 1 and grouping.origin in ("units", "grants") else []
    return known[0] if len(known) == 1 else tree.at(path, counted=counted)


def _values(custom: Iterable[tuple[str, str]], field: str, whole: set[str]) -> Iterator[list[str]]:
    """The paths in a custom field. `whole` holds the names that are not divided at their commas."""
    for name, value in custom if field else ():
        if name.casefold() == field:
            values = [value] if name_key(value) in whole else value.split(";" if ";" in value else ",")
            yield from (_path(each, " > ") for each in values)


def _below(top: list[str], path: list[str]) -> list[str]:
    """The rest of a path that begins with the keys in `top`. Empty for any other."""
    return path[len(top) :] if [*map(name_key, path[: len(top)])] == top else []


def _paths(work: Work, grouping: Grouping) -> Iterable[list[str]]:
    match grouping.origin:
        case "keywords":
            return (_path(keyword, " > ") for keyword in work.keywords)
        case "collections":
            return (_path(collection, "/") for collection in work.collections)
        case "folders":
            return (source.place.file.split("/")[:-1] for source in work.sources)
    return ()


def _path(written: str, separator: str) -> list[str]:
    return [name for name in map(str.strip, written.split(separator)) if name]
