"""Text that was decoded wrongly before it reached us."""


def repaired(written: str) -> str:
    """ "MÃ¶we" is "Möwe"."""
    if written.isascii():
        return written
    import ftfy

    return ftfy.fix_encoding(written)
