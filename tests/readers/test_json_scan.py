"""Finding records in JSON text, sound or damaged."""

import json
import random
from pathlib import Path

import pytest

from support import read

FIXTURES = Path(__file__).parent / "fixtures"
NAMES = "bibbase crossref csl datacite dblp invenio orcid semantic-scholar zotero".split()
A, B, C = (json.dumps({"id": title, "type": "book", "title": title, "author": [{"family": "Voss"}]}) for title in "ABC")


def outline(text):
    """Each record's title and line, and each problem's severity and line."""
    records, problems = read(text, "a.json")
    return [f"{r.title}{r.place.line}" for r in records], [f"{p.severity} {p.place.line}" for p in problems]


LAYOUTS = {
    "alone": (A, ["A1"]),
    "listed": (f"[\n{A},\n\n{B}\n]", ["A2", "B4"]),
    "one to a line": (f"{A}\n{B}\n", ["A1", "B2"]),
    "pages pasted together": (f'{{"items": [{A}]}}\n{{"items": [\n{B}]}}', ["A1", "B3"]),
    "among page text": (f"Saved page\n{A}\nFooter {{text}}", ["A2"]),
    "a comma too many": (f"[{A[:-1]},}},\n{B},]", ["A1", "B2"]),
    "a comma too few": (f"[{A}\n{B}]", ["A1", "B2"]),
    "nulls in the list": (f"[{A}, null, {{}}]", ["A1"]),
    "by id": (f'{{"A": {A},\n"B": {B}}}', ["A1", "B2"]),
    "in an unknown reply": (f'{{"count": 2, "library": {{"shelf": [{A},\n{B}]}}}}', ["A1", "B2"]),
    "an empty Crossref list": ('{"status": "ok", "message": {"items": []}}', []),
    "an empty OpenAlex list": ('{"meta": {"count": 0}, "results": [], "group_by": []}', []),
    "an empty dblp search": ('{"result": {"hits": {"@total": "0"}}}', []),
    "Zotero's collections": ('[{"key": "A", "library": {}, "data": {"name": "Reeds"}}]', []),
}


@pytest.mark.parametrize(("text", "expected"), LAYOUTS.values(), ids=list(LAYOUTS))
def test_layouts(text, expected):
    assert outline(text) == (expected, [])


DAMAGE = {
    "cut in a record": (f"[{A},\n{B[:30]}", ["A1"], ["error 2"]),
    "cut between records": (f"[{A},\n{B},\n", ["A1", "B2"], ["error 2"]),
    "cut in a reply": (f'{{"message": {{"items": [{A},\n{B[:-9]}', ["A1"], ["error 2"]),
    "a lost quote": (f"[{A},\n{B[:7] + B[8:]},\n{C}]", ["A1", "C3"], ["error 2"]),
    "a lost brace": (f"[{A},\n{B[:-1]},\n{C}]", ["A1", "C3"], ["error 2"]),
    "a cut line": (f"{A}\n{B[:20]}\n{C}", ["A1", "C3"], ["error 2"]),
    "a damaged record that cites": (f'[{A},\n{{"title": B, "references": [{B}]}},\n{C}]', ["A1", "C3"], ["error 2"]),
    "two damaged records": (f"[{A[:20]}\n{B},\n{C[:20]}", ["B2"], ["error 1", "error 3"]),
    "a stranger in the list": (f'[{A},\n{{"colour": "green"}},\n{C}]', ["A1", "C3"], ["error 2"]),
    "an unknown work that cites": (f'{{"title": "Reeds", "references": [{A}], "cites": [{B}]}}', [], ["error 1"]),
    "settings": ('{"name": "site", "scripts": {"build": "make"}}', [], ["error 1"]),
    "an API's refusal": ('{"status": "failed", "message": "Not found"}', [], ["error 1"]),
}


@pytest.mark.parametrize(("text", "records", "problems"), DAMAGE.values(), ids=list(DAMAGE))
def test_damage_costs_only_its_record(text, records, problems):
    assert outline(text) == (records, problems)


LIMITS = {
    "nesting": (B[:-1] + ', "x": ' + "[" * 101 + "]" * 101 + "}", "100 levels"),
    "nesting past the decoder's stack": (B[:-1] + ', "x": ' + '{"a":' * 50_000 + "1" + "}" * 50_001, "100 levels"),
    "a field": (json.dumps({"type": "book", "title": "x" * (2**20 + 1)}), "1 MB"),
    "authors": (json.dumps({"type": "book", "title": "B", "author": [{"family": "Voss"}] * 20_001}), "20,000"),
    "a repeated word": (
        json.dumps({"publication_year": 1, "abstract_inverted_index": {"x" * 9999: [1] * 999}}),
        "1 MB",
    ),
}


@pytest.mark.parametrize(("item", "limit"), LIMITS.values(), ids=list(LIMITS))
def test_a_record_past_a_limit_is_refused(item, limit):
    records, (problem,) = read(f"[{A},\n{item},\n{C}]")
    assert ([record.key for record in records], problem.place.line) == (["A", "C"], 2)
    assert limit in problem.message


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("name", NAMES)
def test_one_slip_loses_one_record_at_most_and_never_silently(name, indent):
    text = json.dumps(json.loads((FIXTURES / f"{name}.json").read_bytes()), indent=indent)
    titles = {record.title for record in read(text)[0]}
    signs = [position for position, sign in enumerate(text) if sign in '{}[]":,' and position > 20]
    for position in random.Random(name).sample(signs, 40):
        records, problems = read(text[:position] + text[position + 1 :], "a.json")
        around = text[max(0, position - 40) : position + 40]
        assert len(titles - {record.title for record in records}) <= 1, around
        assert len(records) == len(titles) or (problems and len(records) < len(titles)), around
