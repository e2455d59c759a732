import pytest

from bibsite import dates
from bibsite.dates import Date

WRITTEN = {
    "2020-05-09T10:00:00Z": Date(2020, 5, 9),
    "2020/05//": Date(2020, 5),
    "20200509": Date(2020, 5, 9),
    "9 Mai 2020": Date(2020, 5, 9),
    "May 9, 2020": Date(2020, 5, 9),
    "09.05.2020": Date(2020, 5, 9),
    "13/05/2020": Date(2020, 5, 13),
    "05/13/2020": Date(2020, 5, 13),
    "03/04/2020": Date(2020),
    "2021-02-30": Date(2021, 2),
    "Spring 2020": Date(2020),
    "c1998": Date(1998),
    "ca. 1850": Date(1850, circa=True),
    "350 BC": Date(-350),
    "2022-09-28 - 2022-09-30": Date(2022, 9, 28, until=(2022, 9, 30)),
    "n.d.": None,
}


@pytest.mark.parametrize(("written", "expected"), WRITTEN.items(), ids=list(WRITTEN))
def test_dates(written, expected):
    assert dates.parse(written) == expected


def test_only_a_date_with_two_readings_is_ambiguous():
    written = ["03/04/2020", "04/04/2020", "13/04/2020", "03.04.2020", "2020-03-04"]
    assert [date for date in written if dates.is_ambiguous(date)] == ["03/04/2020"]
