"""Text reduced to ASCII, for comparing, sorting and addresses."""

import hashlib
import re
import unicodedata

_SPACED = bytes(code if bytes([code]).isalnum() else ord(" ") for code in range(256))
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class _Transliterations(dict[int, str]):
    """A table for `str.translate`, which is many times quicker than anyascii's own loop."""

    def __missing__(self, code: int) -> str:
        from anyascii import anyascii

        self[code] = anyascii(chr(code))
        return self[code]


_ASCII = _Transliterations()


def fold(text: str) -> str:
    """Lower-case ASCII; other scripts are transliterated."""
    return (text if text.isascii() else text.translate(_ASCII)).lower()


def words(text: str) -> list[str]:
    return fold(text).encode().translate(_SPACED).decode().split()


def slugify(text: str, longest: int = 60) -> str:
    """A file name that is safe everywhere, cut between words. Empty when the text has no letter or digit."""
    slug = "-".join(words(text.replace("'", "").replace("’", "")))
    if len(slug) > longest:
        slug = slug[: longest + 1].rpartition("-")[0] or slug[:longest]
    return f"{slug}-x" if _WINDOWS_DEVICE.fullmatch(slug) else slug


def digest(text: str, length: int = 6) -> str:
    """A short, stable hexadecimal tag that tells equal slugs apart."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()[:length]


def file_key(path: str) -> str:
    """Equal for the paths that some system takes for one: they differ in case, or in how accents are composed."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", path).casefold())
