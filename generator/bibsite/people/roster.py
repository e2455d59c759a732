"""The credits of a bibliography, gathered into clusters that each stand for one person."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bibsite.likeness import Fit, Form, fit, form_of
from bibsite.model import Join, Profile, Work
from bibsite.names import Credit, Name
from bibsite.people import ids

ROLES = 4
# Sharing a longer list says nothing about who knows whom, and would cost time for each pair of its names.
LONGEST_TELLING_LIST = 50
_NAMES_COMPARED = 20  # one id may be on thousands of signatures


def lists_of(work: Work) -> tuple[tuple[Credit, ...], ...]:
    return work.authors, work.editors, work.translators, work.contributors


class Signature(Struct, eq=False):
    """The credits that say exactly the same of their person. Most work is done on these, not on each credit."""

    names: tuple[Name, ...]
    forms: tuple[Form, ...]  # of these names
    ids: tuple[str, ...]
    nth: int  # 1 where a list has already had this signature once
    lists: list[int]  # a list's number is `ROLES` times its work's position, plus its role's
    cluster: "Cluster"


class Cluster(Struct, eq=False):
    """Signatures that are known to be one person."""

    signatures: list[Signature]
    ids: frozenset[str] = frozenset()
    doubted_ids: frozenset[str] = frozenset()  # taken for placeholders
    profile: Profile | None = None
    disowned_by: frozenset[Profile] = frozenset()
    known_lists: set[int] | None = None
    joins: tuple[Join, ...] = ()

    @property
    def lists(self) -> set[int]:
        if self.known_lists is None:
            self.known_lists = {number for signature in self.signatures for number in signature.lists}
        return self.known_lists

    @property
    def identified(self) -> bool:
        return bool(self.ids or self.profile)

    def principal_forms(self) -> list[Form]:
        """Its names, but for those that only abbreviate another."""
        forms = {form for signature in self.signatures for form in signature.forms}
        if len(forms) == 1:
            return list(forms)
        principal: list[Form] = []
        for form in sorted(forms, key=lambda form: (form.detail, form.bound, form), reverse=True):
            if not any(form.family == fuller.family and fit(form, fuller) is Fit.SURE for fuller in principal):
                principal.append(form)
        return principal

    def order(self) -> list[tuple[object, ...]]:
        """A sort key from content alone, so that the order of the records decides nothing."""
        return sorted((s.nth, s.names, s.ids, self.profile is None, -len(s.lists)) for s in self.signatures)


def signature(names: tuple[Name, ...], known_ids: tuple[str, ...] = (), nth: int = 0) -> Signature:
    """A signature that is in no list yet, in a cluster of its own."""
    cluster = Cluster([], frozenset(known_ids)) if known_ids else Cluster([])
    cluster.signatures.append(made := Signature(names, tuple(map(form_of, names)), known_ids, nth, [], cluster))
    return made


def kept_apart(one: Cluster, other: Cluster) -> bool:
    """The owner says that they are two people."""
    return bool((one.profile and other.profile) or one.profile in other.disowned_by or other.profile in one.disowned_by)


def differ(one: Cluster, other: Cluster) -> bool:
    """The owner or their ids say that they are two people."""
    return kept_apart(one, other) or ids.conflict(one.ids, other.ids)


def meet(one: Cluster, other: Cluster) -> bool:
    """They hold two places in one list."""
    return not one.lists.isdisjoint(other.lists)


def join(one: Cluster, other: Cluster) -> Cluster:
    """Make them one, and return the one that lives on."""
    if one is other:
        return one
    kept, gone = (one, other) if len(one.signatures) >= len(other.signatures) else (other, one)
    kept.lists.update(gone.lists)
    for moved in gone.signatures:
        moved.cluster = kept
    kept.signatures += gone.signatures
    kept.joins += gone.joins
    kept.ids |= gone.ids
    kept.doubted_ids |= gone.doubted_ids
    kept.disowned_by |= gone.disowned_by
    kept.profile = kept.profile or gone.profile
    return kept


def try_to_join(one: Cluster, other: Cluster, rule: str) -> bool:
    """Whether they are one now. Where their names say different things, the rule is noted."""
    if one is other:
        return True
    if differ(one, other) or meet(one, other):
        return False
    shorter, fuller = sorted((_fullest_name(one), _fullest_name(other)), key=_detail)
    joined = join(one, other)
    if form_of(shorter).key != form_of(fuller).key:
        joined.joins += (Join(shorter, fuller, rule),)
    return True


def _fullest_name(cluster: Cluster) -> Name:
    return max((signature.names[0] for signature in cluster.signatures[:_NAMES_COMPARED]), key=_detail)


def _detail(name: Name) -> tuple[tuple[int, ...], Name]:
    return form_of(name).detail, name


def clusters_of(signatures: Iterable[Signature]) -> list[Cluster]:
    return list({signature.cluster: None for signature in signatures})


class Roster:
    """Every list of names, with a signature in each place."""

    def __init__(self, works: Sequence[Work]) -> None:
        self._works = works
        self.rows: dict[int, list[Signature]] = {}
        self.typed_twice: list[tuple[Signature, Signature]] = []  # credits that a short list repeats word for word
        self._known: dict[object, Signature] = {}
        # A volume's editors and a collaboration's authors come again and again, so equal lists share one row.
        rows: dict[tuple[Credit, ...], list[Signature]] = {}
        for position, work in enumerate(works):
            for number, credits in enumerate(lists_of(work), position * ROLES):
                if credits:
                    row = self.rows[number] = rows.setdefault(credits, [])
                    for found in row:
                        found.lists.append(number)
                    if not row:
                        row += self._row(number, credits)
        self.signatures = list(self._known.values())

    def _row(self, number: int, credits: tuple[Credit, ...]) -> list[Signature]:
        known = self._known
        row: list[Signature] = []
        repeats: dict[object, int] = {}
        shared_ids: set[str] | None = None
        for credit in credits:
            key: object = credit.name
            own_ids: tuple[str, ...] = ()
            if credit.orcid or credit.ids:
                if shared_ids is None:
                    shared_ids = ids.repeated(credits)
                own_ids = ids.of(credit.orcid, credit.ids)
                if shared_ids:
                    own_ids = tuple(id for id in own_ids if id not in shared_ids)
            if own_ids or credit.spellings:
                key = (credit.name, own_ids, credit.spellings)
            found, nth = known.get(key), 0
            if found is not None and found.lists[-1] == number:
                nth = repeats[key] = repeats.get(key, 0) + 1
                key = (key, nth)
                found = known.get(key)
            if found is None:
                found = known[key] = signature((credit.name, *credit.spellings), own_ids, nth)
            found.lists.append(number)
            if nth and len(credits) <= LONGEST_TELLING_LIST and (first := credits.index(credit)) < len(row):
                self.typed_twice.append((row[first], found))
            row.append(found)
        return row

    def detach(self, source: Signature, numbers: set[int], *, keep_ids: bool = True) -> Signature:
        """Move the signature's credits in these lists to a new signature, in a cluster of its own."""
        made = signature(source.names, source.ids if keep_ids else (), source.nth)
        made.lists = [number for number in source.lists if number in numbers]
        source.lists = [number for number in source.lists if number not in numbers]
        source.cluster.known_lists = None
        for number in made.lists:
            row = self.rows[number] = self.rows[number].copy()
            row[row.index(source)] = made
        self.signatures.append(made)
        return made

    def company(self, numbers: Iterable[int]) -> set[Cluster]:
        """Everybody in these lists."""
        rows = (self.rows[number] for number in numbers)
        return {found.cluster for row in rows if len(row) <= LONGEST_TELLING_LIST for found in row}

    def years(self, cluster: Cluster) -> set[int]:
        return {date.year for number in cluster.lists if (date := self._works[number // ROLES].issued)}

    def linked(self, works: Iterable[Work], slugs: dict[Cluster, str]) -> tuple[Work, ...]:
        """The works, with each credit carrying its person's slug."""
        done: dict[int, tuple[Credit, ...]] = {}

        def with_slugs(number: int, credits: tuple[Credit, ...]) -> tuple[Credit, ...]:
            row = self.rows[number]
            if id(row) not in done:
                pairs = zip(credits, row, strict=True)
                done[id(row)] = tuple([replace(credit, person=slugs[found.cluster]) for credit, found in pairs])
            return done[id(row)]

        return tuple(
            replace(
                work,
                authors=work.authors and with_slugs(position * ROLES, work.authors),
                editors=work.editors and with_slugs(position * ROLES + 1, work.editors),
                translators=work.translators and with_slugs(position * ROLES + 2, work.translators),
                contributors=work.contributors and with_slugs(position * ROLES + 3, work.contributors),
            )
            for position, work in enumerate(works)
        )
