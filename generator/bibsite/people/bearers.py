"""Who bears each name, and which names are like it."""

from collections import defaultdict
from itertools import combinations

from bibsite.likeness import Fit, Form, fit, is_common
from bibsite.people import neighbours
from bibsite.people.roster import Cluster, Roster, Signature, clusters_of


class Names:
    """Names are known by their `Form.key`."""

    def __init__(self, roster: Roster) -> None:
        self.bearers: defaultdict[str, list[Signature]] = defaultdict(list)
        self.forms: dict[str, Form] = {}
        variants = set()
        for bearer in roster.signatures:
            for form in bearer.forms if bearer.lists or bearer.cluster.profile else ():
                self.bearers[form.key].append(bearer)
                if (first := self.forms.setdefault(form.key, form)) is not form and first != form:
                    variants.add(form)
                    variants.add(first)
        # "Wei-Ming" shows where "Weiming" divides, so the spelling in most words stands for its key.
        for form in sorted(variants, key=lambda f: (len(f.given), f.bound, not f.organisation, f)):
            self.forms[form.key] = form
        self.fuller: defaultdict[str, set[str]] = defaultdict(set)
        self.shorter: defaultdict[str, set[str]] = defaultdict(set)
        self.loose: defaultdict[str, set[str]] = defaultdict(set)
        for short, long, closeness in neighbours.pairs([*self.forms.values(), *variants]):
            if closeness is Fit.SURE:
                self.fuller[short.key].add(long.key)
                self.shorter[long.key].add(short.key)
            else:
                self.loose[short.key].add(long.key)

    def fullest_first(self, keys: set[str]) -> list[str]:
        return sorted(keys, key=lambda key: (self.forms[key].detail, key), reverse=True)

    def people(self, *keys: str) -> list[Cluster]:
        """Those who bear these names. A disowned credit makes no other credit doubtful."""
        return [c for c in clusters_of(bearer for key in keys for bearer in self.bearers[key]) if not c.disowned_by]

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
