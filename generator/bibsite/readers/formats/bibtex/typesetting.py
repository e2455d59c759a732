"""The LaTeX whose reading depends on the field that it stands in, or on the rest of the entry."""

import re
import unicodedata

from bibsite import problems
from bibsite.patterns import lazy
from bibsite.problems import Place, Problem
from bibsite.text import babel, latex, symbols

# The fields that a reference shows. A note or an abstract keeps its addresses and its unknown commands.
_CITED = frozenset(
    "author editor translator title subtitle titleaddon journal journaltitle booktitle booksubtitle maintitle "
    "eventtitle series publisher school institution organization address location year month volume number pages "
    "edition".split()
)
_PROSE = _CITED | {"abstract", "note", "addendum", "keywords", "howpublished", "type", "venue", "shorttitle"}
_NAMES = ("author", "editor", "translator")
# Tools that strip braces run a command into its word: S\oren, Fran\ccois, Mar\'\ia, \Ovrelid.
_RUN_INTO_NAME = lazy(
    r"""
    \\(?!orcid) (?: (?<=[^\W\d]\\)(?:aa|ae|oe(?![a-z]{3})|ss|o|l) | (?<=['`^"]\\)i | AA | O | L ) (?=[a-z]++(?!\{))
    | \\(?P<accent>[cvkHur]) (?=(?P<letter>[a-zA-Z])[a-z]*+(?!\{))
    """,
    re.X,
)
_FREE_COMMANDS = lazy(r"(?<![^\W\d])(?>\\[a-zA-Z]++)++|(?>\\[a-zA-Z]++){1,9}+(?=\{)")
_RUN_INTO_WORD = lazy(r"\\text(?:quote(?:dbl)?(?:left|right)|quotesingle|e[mn]dash|less|greater)(?=[a-zA-Z])")


def settle(values: dict[str, str], macros: latex.Macros, place: Place) -> list[Problem]:
    """Spell out German shorthands. In cited fields, reduce links to their text and take out unknown commands."""
    written = "\n".join(values.values())
    if '"' in written and _is_german(values):
        values.update({name: babel.spelled_out(raw) for name, raw in values.items() if name in _PROSE})
    if "\\" not in written and "](" not in written:
        return []
    doubts = []
    for name, raw in values.items():
        if name in _CITED and ("\\" in raw or "](" in raw):
            values[name] = raw = latex.without_addresses(latex.expand(raw, macros) if macros else raw)
            if commands := latex.unknown(raw):
                values[name] = raw = _parted(commands, raw, name in _NAMES)
                commands = latex.unknown(raw)
            if commands:
                values[name] = _without(commands, raw)
                message = f"the field `{name}` has the unknown LaTeX command `\\{commands[0]}`"
                fix = "write the text that it stands for, or define it in a `@preamble`"
                doubts.append(problems.doubt("suspect-value", place, message, fix))
    return doubts


def _is_german(values: dict[str, str]) -> bool:
    language = values.get("langid") or values.get("language") or values.get("hyphenation", "")
    return bool(babel.LANGUAGE.match(language)) or any(
        babel.has_shorthands(raw) for name, raw in values.items() if '"' in raw and name in _CITED
    )


def _parted(commands: list[str], raw: str, is_name: bool) -> str:
    """Part known commands from the letters after them. Outside names, `input\\output` may mean what it says."""
    unknown = tuple(f"\\{command}" for command in commands)

    def parted(match: re.Match[str]) -> str:
        if not match.string.startswith(unknown, match.start()):
            return match[0]
        if accent := match.groupdict().get("accent"):
            letter = match["letter"]
            starts_well = letter.isupper() or match.string[match.start() - 1 : match.start()].isalpha()
            exists = len(unicodedata.normalize("NFC", letter + symbols.ACCENTS[accent])) == 1
            return f"{match[0]} " if starts_well and exists else match[0]
        return f"{match[0]}{{}}"

    raw = _RUN_INTO_WORD.sub(parted, raw)
    return _RUN_INTO_NAME.sub(parted, raw) if is_name else raw


def _without(commands: list[str], raw: str) -> str:
    """A command stays if it is the whole value, or may have swallowed a word, as in `M\\oller` and `\\Lukasz`."""
    names = {name for name in commands if not re.fullmatch("[ILO][a-z]{3,}", name)}

    def dropped(command: re.Match[str]) -> str:
        return "" if command[1] in names else command[0]

    rest = _FREE_COMMANDS.sub(lambda run: re.sub(r"\\([a-zA-Z]+)", dropped, run[0]), raw)
    return rest if latex.plain(rest) else raw
