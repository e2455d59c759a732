"""The shorthands of babel's German, such as `"a` for ä. In other text the same signs are quotation marks."""

import re

from bibsite.patterns import lazy

LANGUAGE = lazy(r"(?i)\{?(?:n?(?:swiss)?german|n?austrian|deutsch|ger|deu?)\b")
_UNMISTAKABLE = lazy(
    r"""
    [^\W\d] " (?!(?:and|are|as|at|of|or)\b) (?:[aou][^\W\d]|s[aeil])  # M"owe, Stra"se
    | \{ "[aouAOUs] \}                                                # {"U}ber
    | (?<!\\) "` [^`]* "'                                             # "`Stille"'
    """,
    re.X,
)
_OPENED_QUOTATION = lazy(r'(?<![\w\\{])"(?![aouAOU])\w[^"]*"')  # may lack its space, as in "best"approach
_QUOTATION = r"""
    (?<![\w\\]) "(?![`<])              # it opens before a word,
    (?> [^"] | (?<=[\w\\])"(?=[\w{]) )*+  # may hold umlauts,
    (?<!\s) "(?![\w`'=|~"])            # and closes after one
"""
_SHORTHAND = lazy(
    rf"""
    \\. | ://\S+ | (?P<quotation>{_QUOTATION})
    | "(?: [aouAOUsz`'] | (?<=\w")(?:[-=~|"]|ck|ff|ll|mm|nn|pp|rr|tt)(?=\w) | <(?=\w) | (?<=\S")> )
    """,
    re.X,
)
_MEANINGS = {
    "a": "ä", "o": "ö", "u": "ü", "A": "Ä", "O": "Ö", "U": "Ü", "s": "ß", "z": "ß", "`": "„", "'": "“", "<": "«",
    ">": "»", "=": "-", "~": "-", "-": "", "|": "", '"': "",
}  # fmt: skip


def has_shorthands(raw: str) -> bool:
    """Whether there is one that cannot be a quotation mark."""
    return bool(_UNMISTAKABLE.search(raw) and _UNMISTAKABLE.search(_OPENED_QUOTATION.sub(" ", raw)))


def spelled_out(raw: str) -> str:
    """German LaTeX without shorthands. A pair of straight quotation marks, as in `"a priori"`, stays."""
    return _SHORTHAND.sub(_meaning, raw)


def _meaning(match: re.Match[str]) -> str:
    written = match[0]
    if match["quotation"]:
        return f'"{spelled_out(written[1:-1])}"'
    return _MEANINGS.get(written[1:], written[1:]) if written.startswith('"') else written
