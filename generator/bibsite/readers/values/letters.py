"""Text that was decoded wrongly before it reached us."""

from bibsite.patterns import lazy

# A garbled letter is two or more signs outside ASCII. ftfy is slow, so text such as "Möwe" is spared it.
_LONE_LETTERS = lazy(r"(?:[\x00-\x7f]++|[^\x00-\x9fÂÃ](?![^\x00-\x7f]))*")
# Nor is one made of quotes, dashes and East Asian characters alone. It has some other sign of a one-byte encoding.
_ONE_BYTE_SIGN = lazy(r"[\x80-\u200f\u2020-\u25ff\uf8ff\ufb01\ufb02\ufffd]")
# MARC's two controls around an article that sorting skips. They would be taken for Windows-1252's "˜" and "œ".
_NON_FILING = lazy(r"(?<![\x80-\xff])\x98([^\x98\x9c\n]{1,20})\x9c")


def repaired(written: str) -> str:
    """ "MÃ¶we" is "Möwe"."""
    if written.isascii() or _LONE_LETTERS.fullmatch(written) or not _ONE_BYTE_SIGN.search(written):
        return written
    import ftfy

    return ftfy.fix_encoding(written)


def repaired_lines(written: str) -> str:
    """A file's text, of which only some entries may be garbled.

    It must be repaired before it is read: the halves of a letter pass for a soft hyphen, a space or an author's mark.
    """
    if written.isascii():
        return written
    if "\x98" in written:
        written = _NON_FILING.sub(r"\1", written)
    return "\n".join(map(repaired, written.split("\n")))
