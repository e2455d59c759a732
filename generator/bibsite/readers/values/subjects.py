"""Keywords."""

from bibsite.names import TIE
from bibsite.patterns import lazy
from bibsite.text import markup

_SEPARATOR = lazy(r"[;；|]|\n(?![ \t])")
_STAR = lazy(r"^\*+(?!-)")  # MEDLINE stars a major topic; "*-algebras" is a word
_COMMA = lazy("[,，、]")


def keywords(*written: str, listed: bool = False) -> tuple[str, ...]:
    """The keywords of one or more fields.

    Semicolons, bars and line ends part them. So do commas, in a lone field that has none of those, unless the format
    has `listed` them one by one: "Reeds, common" is then one heading. `TIE` stands for a comma that parts nothing.
    """
    fields = [markup.decode_entities(value) for value in written if value]
    parts = [part for field in fields for part in _SEPARATOR.split(field)]
    if len(parts) == 1 and not listed:
        parts = _COMMA.split(parts[0])
    words = (_STAR.sub("", markup.plain(part.replace(TIE, ","))) for part in parts)
    return tuple(word for word in words if word and word.lower() != "n/a")
