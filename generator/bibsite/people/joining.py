"""Joining credits by what the records say: ids, then names, with co-authors to decide the doubtful ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from bibsite.likeness import Fit, Form, fit, form_of, is_common
from bibsite.names import Name
from bibsite.people import ids, neighbours
from bibsite.people.neighbours import CROWD
from bibsite.people.roster import Cluster, Roster, Signature, clusters_of, differ, meet, try_to_join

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
        _gather(clusters_of(shared[id]))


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


def _gather(clusters: list[Cluster]) -> None:
    """Join each cluster to the first that it can, among the first few."""
    gathered: list[Signature] = []
    for found in [cluster.signatures[0] for cluster in sorted(clusters, key=Cluster.order)]:
        if not any(try_to_join(earlier.cluster, found.cluster) for earlier in gathered[:_TRIES]):
            gathered.append(found)


class _Question(NamedTuple):
    """Somebody who may be one of several people. Clusters come and go, so a signature stands for each."""

    asker: Signature
    candidates: list[Signature]
    rivals: list[Signature]  # other people of the same name, who could as well be one of the candidates
    sure: list[Signature]  # the candidates who need no evidence if there is only one


class _Names:
    """Who bears each name, and which names are like it, by `Form.key`."""

    def __init__(self, roster: Roster) -> None:
        self.bearers: defaultdict[str, list[Signature]] = defaultdict(list)
        self.forms: dict[str, Form] = {}
        variants = set()
        for found in roster.signatures:
            for form in found.forms if found.lists or found.cluster.profile else ():
                self.bearers[form.key].append(found)
                if (first := self.forms.setdefault(form.key, form)) is not form and first != form:
                    variants.add(form)
                    variants.add(first)
        # "Wei-Ming" shows where "Weiming" divides, so the spelling in most words stands for its key.
        for form in sorted(variants, key=lambda f: (len(f.given), f.bound, not f.organisation, f)):
            self.forms[form.key] = form
        self.fuller: defaultdict[str, set[str]] = defaultdict(set)
        self.shorter: defaultdict[str, set[str]] = defaultdict(set)
        self.loose: defaultdict[str, set[str]] = defaultdict(set)
        for short, long, found_fit in neighbours.pairs([*self.forms.values(), *variants]):
            if found_fit is Fit.SURE:
                self.fuller[short.key].add(long.key)
                self.shorter[long.key].add(short.key)
            else:
                self.loose[short.key].add(long.key)

    def fullest_first(self, keys: set[str]) -> list[str]:
        return sorted(keys, key=lambda key: (self.forms[key].detail, key), reverse=True)

    def people(self, *keys: str) -> list[Cluster]:
        """Those who bear these names. A disowned credit makes no other credit doubtful."""
        return [c for c in clusters_of(found for key in keys for found in self.bearers[key]) if not c.disowned_by]

    def known_as(self, key: str) -> list[Cluster]:
        """Those of whom nothing fuller is known than this name."""
        fuller = self.fuller.get(key, ())
        people = self.people(key)
        if fuller:
            people = [c for c in people if not any(f.key in fuller for s in c.signatures for f in s.forms)]
        return people

    def sure_keys(self, key: str) -> list[str]:
        """The fuller names that this one may join with no more evidence, if only one person bears them."""
        form, sure = self.forms[key], []
        for fuller in map(self.forms.__getitem__, self.fuller.get(key, ())):
            if not form.given or (is_common(form) and any(word[-1] != "." for word in fuller.given[1:])):
                return []
            # "I. K." adds to "Ida", and cannot while "I. L." or "Ida L." does as well.
            others = (*self.shorter[fuller.key], *self.fuller.get(fuller.key, ()))
            if len(form.given) <= len(fuller.given) or all(fit(form, self.forms[k]) is Fit.SURE for k in others):
                sure.append(fuller.key)
        return sure

    def is_ambiguous(self, key: str) -> bool:
        """Whether the name fits several people, or did before more records showed them to be one."""
        fuller = self.fuller.get(key, ())
        if len(self.people(key, *fuller)) > 1 or len(self.sure_keys(key)) < len(fuller):
            return True
        return any(fit(self.forms[a], self.forms[b]) is not Fit.SURE for a, b in combinations(fuller, 2))


def by_name(roster: Roster) -> set[Name]:
    """Join those whose names leave no doubt, then let co-authors decide. Returns the names that fit several."""
    names = _Names(roster)
    repeated = {key for key, bearers in names.bearers.items() if len(bearers) > 1}
    keys = names.fullest_first(repeated | names.fuller.keys())
    questions = [question for key in keys for question in _join_if_sure(names, key)]
    _join_by_company(roster, list(_loose_questions(names)))
    questions = [question for question in questions if not _answer_if_sure(question)]
    _join_by_company(roster, [question for question in questions if question.asker.cluster.identified])
    _divide_by_company(roster, [question for question in questions if not question.asker.cluster.identified])
    for key in keys:
        _place_disowned(names, key)
    ambiguous = {key for key in keys if names.is_ambiguous(key)}
    bearers = (found for key in ambiguous for found in names.bearers[key] if found.lists)
    return {name for found in bearers for name in found.names if form_of(name).key in ambiguous}


def _join_if_sure(names: _Names, key: str) -> Iterator[_Question]:
    if len(names.bearers[key]) > 1:
        namesakes = names.known_as(key)
        _gather([cluster for cluster in namesakes if not cluster.identified])
        # Each source has ids of its own, so one person is often known by several.
        identified = [cluster for cluster in namesakes if cluster.identified]
        if len(identified) <= CROWD and not any(differ(*pair) or meet(*pair) for pair in combinations(identified, 2)):
            _gather(identified)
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
            rivals = [f for f in askers if f.cluster is not own and (differ(own, f.cluster) or meet(own, f.cluster))]
            question = _Question(asker, candidates, rivals, [found for found in candidates if found in sure])
            if not _answer_if_sure(question):
                yield question


def _may_be(one: Cluster, other: Cluster, least: Fit) -> bool:
    if one is other or differ(one, other):
        return False
    forms = other.principal_forms()
    return any(fit(own, form) >= least for own in one.principal_forms() for form in forms)


def _answer_if_sure(question: _Question) -> bool:
    candidates = clusters_of(question.sure)
    if len(candidates) != 1 or _contenders(question, candidates[0]):
        return False
    return try_to_join(question.asker.cluster, candidates[0])


def _contenders(question: _Question, candidate: Cluster) -> list[Cluster]:
    """The rivals who could be this candidate."""
    rivals = clusters_of(question.rivals)
    return [r for r in rivals if r is not candidate and not (differ(r, candidate) or meet(r, candidate))]


def _loose_questions(names: _Names) -> Iterator[_Question]:
    for key in names.fullest_first(set(names.loose)):
        people, askers = names.people(*names.loose[key]), names.people(key)
        if len(people) <= CROWD >= len(askers):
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


def _join_by_company(roster: Roster, questions: list[_Question]) -> None:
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
            try_to_join(asker_signature.cluster, found.cluster)


def _divide_by_company(roster: Roster, questions: list[_Question]) -> None:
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
            try_to_join(roster.detach(found, free).cluster, target)


def _place_disowned(names: _Names, key: str) -> None:
    """Disowned credits come last: they are one person, who may be a known namesake of the member."""
    disowned = [found for found in names.bearers[key] if found.cluster.disowned_by]
    if disowned:
        everybody = clusters_of(f for other in (key, *names.fuller.get(key, ())) for f in names.bearers[other])
        others = [cluster.signatures[0] for cluster in everybody if not any(f in disowned for f in cluster.signatures)]
        _gather(clusters_of(disowned))
        for found in sorted(disowned, key=lambda found: found.cluster.order()):
            candidates = [c for c in clusters_of(others) if _may_be(found.cluster, c, Fit.SURE)]
            if len(candidates) == 1:
                try_to_join(found.cluster, candidates[0])
