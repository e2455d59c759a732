import pytest

from bibsite.readers.values.citation import Location, locate

LINES = {
    "Vol. 7, no. 2 (Mar. 2020), p. 3-9": Location("", "7", "2", "3-9", "Mar. 2020"),
    "Pond Letters; Vol. 7 No. 2 (2020); 3-9": Location("Pond Letters", "7", "2", "3-9", "2020"),
    "Pond Letters, 2013, 87 (3), pp.033017. ⟨10.5555/x.87⟩": Location("Pond Letters", "87", "3", "033017", "2013"),
    "Pond Res. Lett. 7(2):3-9": Location("Pond Res. Lett.", "7", "2", "3-9"),
    "Teichblätter 7 (2020), 2, S. 3 - 9": Location("Teichblätter", "7", "2", "3-9", "2020"),
    "Pond Letters, Vol 7, Iss 2, Pp 1998-2004 (2020)": Location("Pond Letters", "7", "2", "1998-2004", "2020"),
    "p. 41-58": Location(pages="41-58"),
    "Ponds 2": Location("Ponds 2"),
    "": Location(),
}


@pytest.mark.parametrize(("line", "location"), LINES.items())
def test_locate(line, location):
    assert locate(line) == location
