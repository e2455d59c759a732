import json

from bibsite.pages import catalogue
from bibsite.render import terms


def test_the_last_work_of_a_full_volume_has_a_position():
    index = terms.index(["reed"] * (catalogue.VOLUME_WORKS - 1) + ["sedge"])
    high, low = (ord(digit) - ord(catalogue.DIGITS[0]) for digit in index["sedge"])
    assert high * len(catalogue.DIGITS) + low == catalogue.VOLUME_WORKS - 1


def test_the_digits_need_no_escaping_and_reach_the_longest_title():
    digits = "".join(catalogue.DIGITS)
    assert json.dumps(digits) == f'"{digits}"'
    assert len(digits) > catalogue.LONGEST_TITLE
