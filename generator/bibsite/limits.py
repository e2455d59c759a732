"""How much one file or record may hold. Past a limit it is refused by name, and the rest is built."""

from bibsite.problems import Unreadable

FILE_BYTES = 256 * 2**20
FIELD_LENGTH = 2**20
NESTING = 100
AUTHORS = 20_000
TOO_DEEP = f"the nesting is deeper than the limit of {NESTING} levels; flatten it"
_MOST_GROWTH, _LEAST_ROOM = 100, 16 * 2**20


def check_length(length: int) -> None:
    if length > FIELD_LENGTH:
        raise Unreadable("a field is longer than the limit of 1 MB; shorten it")


def check_nesting(depth: int) -> None:
    if depth > NESTING:
        raise Unreadable(TOO_DEEP)


def check_authors(count: int) -> None:
    if count > AUTHORS:
        raise Unreadable(f"there are more than the limit of {AUTHORS:,} authors; name the collaboration instead")


class Room:
    """How much text a stretch of a file may expand to. A long string in each of many entries would fill the memory."""

    def __init__(self, written: int) -> None:
        self.left = max(_LEAST_ROOM, _MOST_GROWTH * written)

    def take(self, length: int) -> None:
        if length > self.left:
            raise Unreadable(
                f"expanding this file passes the limit of {_MOST_GROWTH} times its size; shorten its strings"
            )
        self.left -= length
