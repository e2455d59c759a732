"""What there is to say about one record while its values are read."""

from bibsite import problems
from bibsite.problems import Place, Problem


class Remarks:
    """Collects the problems of the record at `place`. Its reader yields them before the record."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.problems: list[Problem] = []

    def warn(self, kind: str, message: str) -> None:
        self.problems.append(problems.warning(kind, self.place, message))

    def doubt(self, kind: str, message: str) -> None:
        self.problems.append(problems.doubt(kind, self.place, message))
