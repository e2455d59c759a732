"""The shorthands of babel's German, such as `"a` for ä. In other text the same signs are quotation marks."""

import re

LANGUAGE = re.compile(r"(?i)\{?(?:n?(?:swiss)?german|n?austrian|deutsch|ger|deu?)\b")
# What no quotation looks like: M"owe, {"U}ber, Stra"se and "`Stille"'.
_UNMISTAKABLE = re.compile(r""""(?:(?<=[^\W\d]")(?:[aou][^\W\d]|s[aeil])|(?<=\{")[aouAOUs]\}|(?<!\\")`[^`]*"')""")
_QUOTATION = r"""
    (?<![\w\\]) "(?![`<])              # it opens before a word,
    (?: [^"] | (?<=[\w\\])"(?=[\w{]) )*+  # may hold umlauts,
    (?<!\s) "(?![\w`'=|~"])            # and closes after one
"""
_SHORTHAND = re.compile(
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
    return bool(_UNMISTAKABLE.search(raw))


def spelled_out(raw: str) -> str:
    """German LaTeX without shorthands. A pair of straight quotation marks, as in `"a priori"`, stays."""
    return _SHORTHAND.sub(_meaning, raw)


def _meaning(match: re.Match[str]) -> str:
    written = match[0]
    if match["quotation"]:
        return f'"{spelled_out(written[1:-1])}"'
    return _MEANINGS.get(written[1:], written[1:]) if written.startswith('"') else written
