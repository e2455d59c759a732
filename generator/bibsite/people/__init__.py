"""Which credits are one person. docs/people.md gives the rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bibsite.answers import Answer
from bibsite.likeness import Directory, form_of, fullness
from bibsite.model import Person, Profile, Work
from bibsite.names import Name
from bibsite.people import addresses, ids, joining, members, overruled
from bibsite.people.roster import ROLES, Cluster, Roster, clusters_of, lists_of
from bibsite.problems import Problem, Report
from bibsite.text.fold import fold


def resolve(
    works: Sequence[Work], profiles: Sequence[Profile], report: Report
) -> tuple[tuple[Work, ...], tuple[Person, ...]]:
    """The works (newest first) with each credit carrying its person's slug, and the persons from A to Z."""
    roster = Roster(works)
    enrolled = members.enrol(roster, works, profiles, report)
    joining.by_id(roster)
    members.join_by_spelling(roster, enrolled)
    ambiguous = joining.by_name(roster)

    clusters = clusters_of([found for found in roster.signatures if found.lists or found.cluster.profile])
    spellings = {cluster: _spellings(cluster, works) for cluster in clusters}
    slugs, former = addresses.assign(spellings, ambiguous)
    linked = roster.linked(works, slugs)
    affiliations = _affiliations(linked)
    persons = [
        Person(
            slug=slugs[cluster],
            name=names[0],
            spellings=names[1:] and _distinct(names)[1:],
            former_slugs=tuple(sorted(former[cluster])) if cluster in former else (),
            orcid=_orcid(cluster) if cluster.ids else "",
            affiliations=tuple(affiliations.get(slugs[cluster], ())),
            profile=cluster.profile if cluster.profile and cluster.profile.member else None,
            joins=cluster.joins and tuple(sorted(set(cluster.joins))),
        )
        for cluster, names in spellings.items()
    ]
    persons.sort(key=lambda person: fold(f"{person.name.family}\t{person.name.given}\t{person.slug}"))
    return overruled.keep_addresses(linked, persons)


def doubts(
    works: Sequence[Work], persons: Sequence[Person], profiles: Sequence[Profile] = (), given: Sequence[Answer] = ()
) -> Iterator[Problem]:
    """People who were kept apart or joined on little evidence. `profiles` is for the outsiders'."""
    from bibsite.people import initials, suspects

    yield from suspects.doubts(works, persons, profiles, given)
    yield from initials.doubts(works, persons, given)


def named(persons: Sequence[Person], written: str) -> list[Person]:
    """Those whom the owner may mean by a slug, an ORCID iD or a name."""
    return Directory(persons).find(written)


def _spellings(cluster: Cluster, works: Sequence[Work]) -> tuple[Name, ...]:
    """The name to show, then the others: the profile's, else the commonest in full, after any change of name."""
    if len(cluster.signatures) == 1 and len(names := cluster.signatures[0].names) == 1:
        return names
    counts: Counter[Name] = Counter()
    by_key: Counter[str] = Counter()
    last_used: defaultdict[str, int] = defaultdict(int)
    for found in cluster.signatures:
        for name in found.names if found.lists or cluster.profile else ():
            counts[name] += len(found.lists)
        form = form_of(found.names[0])
        by_key[form.key] += len(found.lists)
        if found.ids and found.lists:
            last_used[form.family] = max(last_used[form.family], *(works[n // ROLES].year or 0 for n in found.lists))

    def rank(name: Name) -> tuple[object, ...]:
        form = form_of(name)
        chosen = cluster.profile is not None and name == cluster.profile.name
        full = not form.abbreviated or form.organisation
        return chosen, full, last_used[form.family], by_key[form.key], fullness(name)[:-1], counts[name], name

    return tuple(sorted(counts, key=rank, reverse=True))


def _distinct(names: tuple[Name, ...]) -> tuple[Name, ...]:
    """Without those that read like an earlier one."""
    first: dict[str, Name] = {}
    for name in names:
        first.setdefault(str(name), name)
    return tuple(first.values())


def _orcid(cluster: Cluster) -> str:
    return (cluster.profile.orcid if cluster.profile else "") or next(iter(ids.orcids(cluster.ids)), "")


def _affiliations(works: Sequence[Work]) -> dict[str, dict[str, None]]:
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for work in works:
        for credits in lists_of(work):
            for credit in credits:
                for affiliation in credit.affiliations:
                    found[credit.person][affiliation] = None
    return found
