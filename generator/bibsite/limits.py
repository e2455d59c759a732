"""How much one file or record may hold. Past a limit it is refused by name, and the rest is built."""

from bibsite.problems import Unreadable

FILE_BYTES = 256 * 2**20
FIELD_LENGTH = 2**20
NESTING = 100
AUTHORS = 20_000


def check_length(length: int) -> None:
    if length > FIELD_LENGTH:
        raise Unreadable("a field is longer than the limit of 1 MB; shorten it")


def check_nesting(depth: int) -> None:
    if depth > NESTING:
        raise Unreadable(f"the nesting is deeper than the limit of {NESTING} levels; flatten it")


def check_authors(count: int) -> None:
    if count > AUTHORS:
        raise Unreadable(f"there are more than the limit of {AUTHORS:,} authors; name the collaboration instead")
