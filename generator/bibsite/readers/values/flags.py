"""Yes and no."""

from functools import lru_cache

from bibsite.readers.base import Remarks
from bibsite.scanners.tree import Node

_YES = "yes y true t on 1 x ja wahr oui vrai sí si sì sim ✓ ✔ ☑".split()
_NO = "no n false f off 0 nein falsch non faux não".split()
_ANSWERS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def yes_or_no(written: str) -> bool | None:
    """The answer, or None for anything else."""
    return _ANSWERS.get(written.strip().lower())


def flag(written: Node) -> bool | None:
    """The same for JSON or YAML, which may have a true or false of its own."""
    return written.value if type(written.value) is bool else yes_or_no(written.text)


@lru_cache(maxsize=1024)
def retracted(*types: str) -> bool | None:
    """True if an index gives the work such a type, as in "Article; Retracted Publication"."""
    labels = (label.strip().lower() for written in types for label in written.split(";"))
    return any(label in ("retracted", "retracted publication", "retracted article") for label in labels) or None


def hidden(written: str, remarks: Remarks) -> bool | None:
    """Whether the work is hidden. What is not understood hides it, since publishing cannot be taken back."""
    answer = yes_or_no(written)
    if answer is None and written.strip():
        remarks.warn("bad-value", f"`hidden` is {written[:40]!r}, so the work is hidden; write true or false")
        return True
    return answer
