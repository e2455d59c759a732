"""Joining credits by what the records say: ids, then the rules in `BY_NAME`. docs/people.md gives the same list."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from bibsite.likeness import Fit, Form, fit, form_of, is_distinctive, is_mistyped
from bibsite.names import Name
from bibsite.people import ids
from bibsite.people.bearers import Names
from bibsite.people.neighbours import CROWD
from bibsite.people.roster import Cluster, Roster, Signature, clusters_of, differ, join, meet, try_to_join

SAME_ID = "they have the same id"
ONLY_FIT = "nobody else fits the shorter name"
GENERATION = 25  # years

# An id on this many names that have nothing in common is a placeholder.
_STRANGERS = 3
_TRIES = 10


def by_id(roster: Roster) -> None:
    holders: defaultdict[str, list[Signature]] = defaultdict(list)
    for found in roster.signatures:
        if found.ids and (found.lists or found.cluster.profile):
            for id in found.ids:
                holders[id].append(found)
    shared = {id: signatures for id, signatures in holders.items() if len(signatures) > 1}
    for id, signatures in shared.items():
        doubted = set(signatures) if _strangers(signatures) else _misplaced(roster, signatures)
        if doubted:
            shared[id] = [found for found in signatures if found not in doubted]
            for found in doubted:
                if not found.cluster.profile:
                    found.cluster.ids -= {id}
                    found.cluster.doubted_ids |= {id}
    for id in sorted(shared, key=lambda id: (not id.startswith(ids.ORCID), id)):
        _gather(clusters_of(shared[id]), SAME_ID)


def _strangers(signatures: list[Signature]) -> bool:
    """Names change, and are written in other scripts, but a part of them stays."""
    strangers: list[set[str]] = []
    for name in sorted({found.names[0] for found in signatures}):
        form = form_of(name)
        parts = {form.family, *form.surnames, *(word for word in form.given if word[-1] != ".")}
        if all(map(parts.isdisjoint, strangers)):
            strangers.append(parts)
            if len(strangers) == _STRANGERS:
                return True
    return False


def _misplaced(roster: Roster, signatures: list[Signature]) -> set[Signature]:
    """An id that slid to a co-author: when two of its names share a list, it belongs to the one that has it more."""
    counts: Counter[Form] = Counter()
    for found in signatures:
        counts[found.forms[0]] += len(roster.rows) + 1 if found.cluster.profile else len(found.lists)

    def weight(form: Form) -> int:
        return sum(count for other, count in counts.items() if fit(form, other))

    losers: set[Form] = set()
    for found in signatures if 1 < len(counts) <= _TRIES else ():
        own = found.forms[0]
        if rivals := [form for form in counts if not fit(own, form)]:
            beside = {other.forms[0].key for cluster in roster.company(found.lists) for other in cluster.signatures}
            for rival in rivals:
                if rival.key in beside:
                    losers.update(a for a, b in ((own, rival), (rival, own)) if weight(a) <= weight(b))
    return {found for found in signatures if found.forms[0] in losers}


def _gather(clusters: list[Cluster], rule: str) -> None:
    """Join each cluster to the first that it can, among the first few."""
    gathered: list[Signature] = []
    for found in [cluster.signatures[0] for cluster in sorted(clusters, key=Cluster.order)]:
        if not any(try_to_join(earlier.cluster, found.cluster, rule) for earlier in gathered[:_TRIES]):
            gathered.append(found)


class _Question(NamedTuple):
    """Somebody who may be one of several people. Clusters come and go, so a signature stands for each."""

    asker: Signature
    candidates: list[Signature]
    rivals: list[Signature]  # other people of the same name, who could as well be one of the candidates
    sure: list[Signature]  # the candidates who need no evidence if there is only one


class _Inquiry:
    """What the rules work on."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.names = names = Names(roster)
        repeated = {key for key, bearers in names.bearers.items() if len(bearers) > 1}
        self.keys = names.fullest_first(repeated | names.fuller.keys())  # of the names that may join another
        self.open_questions: list[_Question] = []


class Rule(NamedTuple):
    name: str  # the reason, as a clause that can follow "because"
    apply: Callable[[_Inquiry, str], None]  # joins all whom it can, in that name


def by_name(roster: Roster) -> set[Name]:
    """The names that fit several people, or once did, after each rule has been applied in turn."""
    inquiry = _Inquiry(roster)
    for rule in BY_NAME:
        rule.apply(inquiry, rule.name)
    names = inquiry.names
    ambiguous = {key for key in inquiry.keys if names.is_ambiguous(key)}
    for first, _ in roster.typed_twice:  # as two people, they made every name that fits theirs ambiguous
        key = first.forms[0].key
        ambiguous.update((key, *names.shorter.get(key, ()), *names.fuller.get(key, ())))
    bearers = (bearer for key in ambiguous for bearer in names.bearers[key] if bearer.lists)
    return {name for bearer in bearers for name in bearer.names if form_of(name).key in ambiguous}


def _join_typed_twice(inquiry: _Inquiry, rule: str) -> None:
    """Two authors of one paper may well be "J. Voss" or "Wei Wang", but hardly "Ida Voss"."""
    for first, second in inquiry.roster.typed_twice:
        form = first.forms[0]
        if (form.organisation or is_distinctive(form)) and not differ(first.cluster, second.cluster):
            join(first.cluster, second.cluster)


def _join_same_names(inquiry: _Inquiry, rule: str) -> None:
    names = inquiry.names
    for key in inquiry.keys:
        if len(names.bearers[key]) < 2:
            continue
        namesakes = names.known_as(key)
        _gather([cluster for cluster in namesakes if not cluster.identified], rule)
        # Each source has ids of its own, so one person is often known by several.
        identified = [cluster for cluster in namesakes if cluster.identified]
        if len(identified) <= CROWD and not any(_are_two(*pair) for pair in combinations(identified, 2)):
            _gather(identified, rule)


def _join_only_fits(inquiry: _Inquiry, rule: str) -> None:
    for key in inquiry.keys:
        for question in _questions(inquiry.names, key):
            if not _answer_if_sure(inquiry, question, rule):
                inquiry.open_questions.append(question)


def _join_like_names(inquiry: _Inquiry, rule: str) -> None:
    _join_by_company(inquiry.roster, list(_loose_questions(inquiry.names)), rule)


def _join_remaining_fits(inquiry: _Inquiry, rule: str) -> None:
    """Two candidates may have turned out to be one."""
    questions = inquiry.open_questions
    inquiry.open_questions = [question for question in questions if not _answer_if_sure(inquiry, question, rule)]


def _join_identified(inquiry: _Inquiry, rule: str) -> None:
    questions = [question for question in inquiry.open_questions if question.asker.cluster.identified]
    _join_by_company(inquiry.roster, questions, rule)


def _divide_unidentified(inquiry: _Inquiry, rule: str) -> None:
    questions = [question for question in inquiry.open_questions if not question.asker.cluster.identified]
    _divide_by_company(inquiry.roster, questions, rule)


def _join_disowned(inquiry: _Inquiry, rule: str) -> None:
    for key in inquiry.keys:
        _place_disowned(inquiry.names, key, rule)


BY_NAME = (
    Rule("a list has the full name twice", _join_typed_twice),
    Rule("the names say the same", _join_same_names),
    Rule(ONLY_FIT, _join_only_fits),
    Rule("the names are alike, and they share co-authors", _join_like_names),
    Rule(ONLY_FIT, _join_remaining_fits),
    Rule("of those who fit, this one shares most co-authors", _join_identified),
    Rule("of those who fit, this one knows the work's other authors", _divide_unidentified),
    Rule("a member disowns the work, and one namesake fits", _join_disowned),
)


def _are_two(one: Cluster, other: Cluster) -> bool:
    return differ(one, other) or meet(one, other)


def _questions(names: Names, key: str) -> Iterator[_Question]:
    """One for each bearer of this name who may be somebody with an id or a fuller name."""
    people = names.people(key, *names.fuller.get(key, ()))
    if not 1 < len(people) <= CROWD:
        return
    namesakes = sorted(names.known_as(key), key=lambda cluster: (not cluster.identified, cluster.order()))
    everybody = [cluster.signatures[0] for cluster in people if cluster.identified or cluster not in namesakes]
    sure = {cluster.signatures[0] for cluster in names.people(key, *names.sure_keys(key))}
    askers = [cluster.signatures[0] for cluster in namesakes]
    for asker in askers:
        own = asker.cluster
        candidates = [found for found in everybody if _may_be(own, found.cluster, Fit.SURE)]
        if candidates:
            rivals = [f for f in askers if f.cluster is not own and _are_two(own, f.cluster)]
            yield _Question(asker, candidates, rivals, [found for found in candidates if found in sure])


def _may_be(one: Cluster, other: Cluster, least: Fit) -> bool:
    if one is other or differ(one, other):
        return False
    forms = other.principal_forms()
    return any(fit(own, form) >= least for own in one.principal_forms() for form in forms)


def _answer_if_sure(inquiry: _Inquiry, question: _Question, rule: str) -> bool:
    asker, candidates = question.asker.cluster, clusters_of(question.sure)
    if len(candidates) > 1:
        likeliest = max(candidates, key=lambda candidate: len(candidate.lists))
        candidates = [candidate for candidate in candidates if not _is_typo_for(candidate, likeliest)]
    if len(candidates) != 1 or _contenders(question, candidates[0]):
        return False
    if _is_distant_initial(inquiry.roster, question.asker, candidates[0]):
        return False
    return try_to_join(asker, candidates[0], rule)


def _is_distant_initial(roster: Roster, asker: Signature, candidate: Cluster) -> bool:
    """Only one initial agrees, and a generation lies between their works."""
    if not asker.forms[0].abbreviated or not all(form.abbreviated for form in asker.cluster.principal_forms()):
        return False
    if len(asker.forms[0].given) > 1 and any(len(form.given) > 1 for form in candidate.principal_forms()):
        return False
    return years_between(roster.years(asker.cluster), roster.years(candidate)) > GENERATION


def _is_typo_for(rare: Cluster, usual: Cluster) -> bool:
    """A mistyped name is no rival to the one that it was meant to be."""
    if 2 * len(rare.lists) > len(usual.lists) or rare.profile or _are_two(rare, usual):
        return False
    return all(any(is_mistyped(typo, form) for form in usual.principal_forms()) for typo in rare.principal_forms())


def years_between(ones: set[int], others: set[int]) -> int:
    """From the end of one span of years to the start of the other. 0 if they overlap, or one is unknown."""
    return max(min(ones) - max(others), min(others) - max(ones), 0) if ones and others else 0


def _contenders(question: _Question, candidate: Cluster) -> list[Cluster]:
    """The rivals who could be this candidate."""
    rivals = clusters_of(question.rivals)
    return [r for r in rivals if r is not candidate and not _are_two(r, candidate)]


def _loose_questions(names: Names) -> Iterator[_Question]:
    for key in names.fullest_first(set(names.loose)):
        people, askers = names.people(*names.loose[key]), names.people(key)
        if max(len(people), len(askers)) <= CROWD:
            for asker in sorted(askers, key=Cluster.order):
                candidates = [c.signatures[0] for c in people if not meet(asker, c) and _may_be(asker, c, Fit.LOOSE)]
                if candidates:
                    rivals = [other.signatures[0] for other in askers if other is not asker]
                    yield _Question(asker.signatures[0], candidates, rivals, sure=[])


class _Circles(dict[Cluster, set[Cluster]]):
    """Each person's co-authors, as they were when first asked for."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster

    def __missing__(self, cluster: Cluster) -> set[Cluster]:
        circle = self[cluster] = self.roster.company(cluster.lists) - {cluster}
        return circle

    def closest(self, company: set[Cluster], candidates: Sequence[Cluster]) -> Cluster | None:
        """The one who knows some of this company, and at least twice as many as anybody else does."""
        shared = [len(company & self[candidate]) for candidate in candidates]
        *_, second, best = sorted((0, 0, *shared))
        return candidates[shared.index(best)] if best and best >= 2 * second else None


def _join_by_company(roster: Roster, questions: list[_Question], rule: str) -> None:
    """Every answer is found before any is acted on, so that their order does not matter."""
    circles = _Circles(roster)
    answers = []
    for question in questions:
        asker = question.asker.cluster
        candidates = [c for c in clusters_of(question.candidates) if not meet(asker, c)]
        chosen = circles.closest(circles[asker], candidates)
        if chosen is not None and circles.closest(circles[chosen], [asker, *_contenders(question, chosen)]) is asker:
            answers.append((question.asker, chosen.signatures[0]))
    for asker_signature, found in answers:
        if _may_be(asker_signature.cluster, found.cluster, Fit.LOOSE):
            try_to_join(asker_signature.cluster, found.cluster, rule)


def _divide_by_company(roster: Roster, questions: list[_Question], rule: str) -> None:
    """Credits without ids may be several people's, so each is decided by its own co-authors."""
    circles = _Circles(roster)
    answers: defaultdict[tuple[Signature, Signature], set[int]] = defaultdict(set)
    for question in questions:
        asker, candidates = question.asker.cluster, clusters_of(question.candidates)
        contested = {number for rival in clusters_of(question.rivals) for number in rival.lists}
        for found in asker.signatures if asker not in candidates else ():
            for number in found.lists:
                if number not in contested and (company := roster.company([number]) - {asker}):
                    chosen = circles.closest(company, [c for c in candidates if number not in c.lists])
                    if chosen is not None:
                        answers[found, chosen.signatures[0]].add(number)
    for (found, chosen_signature), numbers in answers.items():
        target = chosen_signature.cluster
        if (free := numbers.intersection(found.lists) - target.lists) and _may_be(found.cluster, target, Fit.SURE):
            try_to_join(roster.detach(found, free).cluster, target, rule)


def _place_disowned(names: Names, key: str, rule: str) -> None:
    """Disowned credits come last: they are one person, who may be a known namesake of the member."""
    disowned = [found for found in names.bearers[key] if found.cluster.disowned_by]
    if disowned:
        everybody = clusters_of(f for other in (key, *names.fuller.get(key, ())) for f in names.bearers[other])
        others = [cluster.signatures[0] for cluster in everybody if not any(f in disowned for f in cluster.signatures)]
        _gather(clusters_of(disowned), rule)
        for found in sorted(disowned, key=lambda found: found.cluster.order()):
            candidates = [c for c in clusters_of(others) if _may_be(found.cluster, c, Fit.SURE)]
            if len(candidates) == 1:
                try_to_join(found.cluster, candidates[0], rule)
