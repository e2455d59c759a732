"""The number of a page, volume or edition, in Arabic or Roman numerals."""

import re
from typing import NamedTuple

_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
_NUMBER = re.compile(r"(\d{1,9})|\b([ivxl]{1,12})\b")


class Numeral(NamedTuple):
    """These sort as a book's pages do: the Roman ones first."""

    is_arabic: bool
    value: int


def first(written: str) -> Numeral | None:
    number = _NUMBER.search(written.lower())
    if not number:
        return None
    if number[1]:
        return Numeral(True, int(number[1]))
    digits = [_ROMAN[letter] for letter in number[2]]
    signed = (-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True))
    return Numeral(False, sum(signed))
