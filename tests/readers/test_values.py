"""Kinds of value that several producers write in ways of their own."""

import json

import pytest

from bibsite.dates import Date
from bibsite.readers import values
from support import read_one


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Pond Fund [12, 13]; Reed Trust", [("Pond Fund", "12"), ("Pond Fund", "13"), ("Reed Trust", "")]),
        ("Pond Fund, PF, (12, 13)", [("Pond Fund", "12"), ("Pond Fund", "13")]),
        ("Pond Fund, PF: 12", [("Pond Fund", "12")]),
        ("Pond Fund(grant numbers:12)", [("Pond Fund", "12")]),
        ("Pond Fund, PF\nReed\n  Trust", [("Pond Fund", ""), ("Reed Trust", "")]),
        ("Ministry of Ponds, Reeds and Mud", [("Ministry of Ponds, Reeds and Mud", "")]),
        ("Pond Fund, UK", [("Pond Fund, UK", "")]),
    ],
)
def test_grants(written, expected):
    assert [(grant.funder, grant.number) for grant in values.grants(written)] == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("10-14 July 2023", Date(2023, 7, 10, until=(2023, 7, 14))),
        ("43904", Date(2020, 3, 14)),
        ("2023-07-10", Date(2023, 7, 10)),
    ],
)
def test_the_date_of_a_meeting(written, expected):
    assert read_one(f"@inproceedings{{a, title = {{Reeds}}, eventdate = {{{written}}}}}").event_date == expected


@pytest.mark.parametrize(("written", "count"), [("Unknown", 0), ("Unknown, Unknown", 0), ("None, Ida", 1)])
def test_a_word_for_nobody_is_no_name(written, count):
    assert len(values.name_field(written)) == count


@pytest.mark.parametrize(("label", "is_open"), [("kostenfrei", True), ("Open Access", True), ("No open access", False)])
def test_the_label_of_an_open_copy(label, is_open):
    assert values.labels_open_copy(label) is is_open


def test_a_deposit_may_list_its_creators_in_one_name():
    record = read_one(json.dumps({"title": "Reeds", "creators": [{"name": "Voss, Ida; Brandt, Otis"}]}))
    assert [credit.name.family for credit in record.authors] == ["Voss", "Brandt"]


def test_an_orcid_work_may_skip_authors():
    assert read_one(json.dumps({"title": {"title": {"value": "Reeds"}}})).skips_authors
