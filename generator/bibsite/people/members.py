"""The owner's word: what the profiles in `people/` say about names and works."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bibsite import owner
from bibsite.likeness import Fit, fit
from bibsite.model import Profile, Work
from bibsite.people import ids
from bibsite.people.roster import ROLES, Cluster, Roster, Signature, clusters_of, join, kept_apart, meet, signature
from bibsite.problems import Report, warning


def enrol(roster: Roster, works: Sequence[Work], profiles: Sequence[Profile], report: Report) -> list[Signature]:
    """Give each profile a signature that is in no list, and act on the works that it claims or disowns."""
    find = owner.finder(works)

    def lists(profile: Profile, key: str, references: tuple[str, ...]) -> Iterator[tuple[str, list[int]]]:
        for written in references:
            found = find(written)
            if not found:
                message = f"`{key}` names {written!r}, but no listed work has that identifier or key; correct it"
                report(warning("no-such-work", profile.place, message))
            for at in found:
                yield written, [number for number in range(at * ROLES, (at + 1) * ROLES) if number in roster.rows]

    members = []
    holders: dict[str, Profile] = {}
    for profile in profiles:
        if profile.orcid and (first := holders.setdefault(profile.orcid, profile)) is not profile:
            message = f"{first.place.file} has the same ORCID iD; keep one profile for each person"
            report(warning("repeated-profile", profile.place, message))
        member = signature((profile.name, *profile.names), ids.of(profile.orcid))
        member.cluster.profile = profile
        members.append(member)
        for _, numbers in lists(profile, "not_works", profile.not_works):
            _disown(roster, profile, member, numbers)
    for profile, member in zip(profiles, members, strict=True):
        for written, numbers in lists(profile, "works", profile.works):
            if not _claim(roster, member, numbers):
                message = (
                    f"`works` names {written!r}, but it is not clear which of its people is {profile.name}; "
                    "add the work's spelling to `names`, or correct its authors"
                )
                report(warning("unclear-claim", profile.place, message))
    roster.signatures += members
    return members


def join_by_spelling(roster: Roster, members: Sequence[Signature]) -> None:
    """A spelling that one profile lists is that person, except where ids show a namesake."""
    listed = Counter(key for member in members for key in {form.key for form in member.forms})
    credited: defaultdict[str, list[Signature]] = defaultdict(list)
    for found in roster.signatures if members else ():
        for form in found.forms:
            if form.key in listed and found.lists:
                credited[form.key].append(found)
    for member in members:
        for form in sorted(member.forms, key=lambda form: form.detail, reverse=True):
            if listed[form.key] == 1:
                holders = clusters_of(credited[form.key])
                for holder in sorted(_without_namesakes(member, form.key, holders), key=Cluster.order):
                    _take(roster, member, holder)


def _without_namesakes(member: Signature, key: str, holders: list[Cluster]) -> Iterator[Cluster]:
    own = frozenset(member.ids)
    possible = [h for h in holders if not (ids.conflict(own, h.ids) or kept_apart(member.cluster, h))]
    identified = [holder.ids for holder in holders if holder.ids and (holder in possible or holder is member.cluster)]
    principal = member.cluster.principal_forms()
    for holder in possible:
        if holder.ids and any(ids.conflict(holder.ids, other) for other in identified):
            continue
        # "I. Voss" in Ida's profile does not take a credit that is known to be Ivo's.
        if any(form.key == key or fit(form, own) for form in holder.principal_forms() for own in principal):
            yield holder


def _take(roster: Roster, member: Signature, holder: Cluster) -> None:
    """Two places in one list stay two people, but that costs the member none of the holder's other credits."""
    if meet(member.cluster, holder):
        for found in holder.signatures:
            if shared := member.cluster.lists.intersection(found.lists):
                roster.detach(found, shared, keep_ids=False)
    if holder.signatures[0].cluster is holder:
        join(member.cluster, holder)


def _likeness(member: Signature, found: Signature) -> int:
    """How well a credit fits the member: 0 for not at all."""
    if member.ids and member.ids[0] in found.ids:
        return 6
    pairs = [(own, form) for own in member.forms for form in found.forms]
    return max(
        5 if own.key == form.key
        else 2 + fit(own, form) if fit(own, form) is not Fit.NONE
        else 2 if own.family == form.family
        else 1 if own.given and form.given and own.given[0] == form.given[0]
        else 0
        for own, form in pairs
    )  # fmt: skip


def _disown(roster: Roster, profile: Profile, member: Signature, numbers: list[int]) -> None:
    for number in numbers:
        for found in [found for found in roster.rows[number] if _likeness(member, found)]:
            # The record may have given this credit the member's id by mistake.
            keep_ids = _likeness(member, found) < 3 or ids.conflict({*member.ids}, {*found.ids})
            disowned_by = found.cluster.disowned_by | {profile}
            roster.detach(found, {number}, keep_ids=keep_ids).cluster.disowned_by = disowned_by


def _claim(roster: Roster, member: Signature, numbers: list[int]) -> bool:
    """Take the credit that fits best, in each of the work's lists that has it."""
    free = [(n, found) for n in numbers for found in roster.rows[n] if not kept_apart(member.cluster, found.cluster)]
    if any(number in member.cluster.lists for number in numbers):
        return True
    best = max((_likeness(member, found) for _, found in free), default=0)
    chosen = [(number, found) for number, found in free if _likeness(member, found) == best and not found.nth]
    chosen = chosen or [(number, found) for number, found in free if _likeness(member, found) == best]
    if not chosen or len(dict(chosen)) < len(chosen) or (not best and len(chosen) > 1):
        return False
    for number, found in chosen:
        keep_ids = not ids.conflict({*member.ids}, {*found.ids})
        join(member.cluster, roster.detach(found, {number}, keep_ids=keep_ids).cluster)
    return True
