"""A name, and its appearance on a record."""

from typing import Literal

from msgspec import Struct

from bibsite.patterns import lazy

Mark = Literal["*", "†", "‡", "§", "¶", "#", "corresponding"]


class Name(Struct, frozen=True, order=True, array_like=True, omit_defaults=True, gc=False, cache_hash=True):
    """One spelling. An organisation's whole name is in `family`."""

    family: str
    given: str = ""
    particle: str = ""  # "de", "van der"
    suffix: str = ""  # "Jr."
    organisation: bool = False

    @property
    def surname(self) -> str:
        if not self.particle:
            return self.family
        return self.particle + ("" if self.particle.endswith(("'", "’", "-")) else " ") + self.family

    def __str__(self) -> str:
        """In reading order: "Tilde de Marn", "王小明"."""
        if not self.given:
            return self.surname
        if not self.family.isascii() and EAST_ASIAN.fullmatch(self.family + self.given):
            return self.family + self.given
        return f"{self.given} {self.surname} {self.suffix}" if self.suffix else f"{self.given} {self.surname}"

    @property
    def inverted(self) -> str:
        """ "de Marn, Tilde"."""
        return ", ".join(filter(None, (self.surname, self.given, self.suffix)))


class Credit(Struct, frozen=True, omit_defaults=True, gc=False):
    """A name's appearance on one record."""

    name: Name
    orcid: str = ""
    ids: tuple[str, ...] = ()  # other person ids, each unique across sources: "P:(DE-Juel1)192254", "dblp:82/3121"
    affiliations: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()  # "*" usually means an equal contribution
    role: str = ""  # a contributor's, in lower case
    spellings: tuple[Name, ...] = ()  # how the work's other records write it, once they are merged
    person: str = ""  # the slug of the `Person`, once people are resolved
    # What was done where the writing allows one name or several. Reading a record turns it into a doubt.
    guess: Literal["", "cut", "whole"] = ""


# Holds a braced group of a BibTeX name together while the name is split.
TIE = "\ue000"
OTHERS = Credit(Name("others", organisation=True))

EAST_ASIAN = lazy("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff]+")
