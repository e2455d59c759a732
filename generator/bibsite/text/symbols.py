"""What LaTeX's commands stand for."""

import re
import unicodedata
from contextlib import suppress
from functools import cache
from typing import TypeVar

from bibsite.text import BOLD, CODE, ITALIC, PARAGRAPH, SMALL_CAPS, SUBSCRIPT, SUPERSCRIPT, Style

UNSTYLED = Style("", "")
_Meaning = TypeVar("_Meaning")


def _by_name(meanings: dict[_Meaning, str]) -> dict[str, _Meaning]:
    return {name: meaning for meaning, names in meanings.items() for name in names.split()}


# LaTeX's own, those of mathematics, and those of TIPA, vntex and MathSciNet.
ACCENTS = _by_name({
    "\u0300": "` grave", "\u0301": "' acute", "\u0302": "^ hat", "\u0303": "~ tilde", "\u0304": "= bar",
    "\u0306": "u breve U uarc", "\u0307": ". dot", "\u0308": '" ddot', "\u0309": "h texthookabove",
    "\u030a": "r mathring ocirc", "\u030b": "H", "\u030c": "v check soft", "\u030d": "textvbaraccent",
    "\u030f": "C G textdoublegrave", "\u0311": "f newtie textroundcap", "\u031b": "horn texthorn",
    "\u0323": "d udot textsubdot", "\u0324": "textsubumlaut", "\u0325": "textsubring",
    "\u0326": "cb textcommabelow lfhook", "\u0327": "c", "\u0328": "k polhk textpolhook textogonekcentered",
    "\u0329": "textsyllabic", "\u032a": "textsubbridge", "\u032d": "textsubcircum", "\u032e": "textsubbreve",
    "\u032f": "textsubarch", "\u0330": "textsubtilde utilde", "\u0331": "b textsubbar", "\u0361": "t texttoptiebar",
    "\u0302\u0301": "cfac", "\u0302\u0300": "cfgrv", "\u0302\u0303": "cftil", "\u0302\u0323": "cfudot",
    "\u0304\u0301": "textacutemacron", "\u0304\u0300": "textgravemacron",
})  # fmt: skip

# These style their argument.
FONT_COMMANDS = _by_name(
    {
        ITALIC: "emph textit textsl mkbibemph mkbibitalic mathit",
        BOLD: "textbf mkbibbold mathbf",
        SMALL_CAPS: "textsc",
        CODE: "texttt",
        SUBSCRIPT: "textsubscript sb",
        SUPERSCRIPT: "textsuperscript mkbibsuperscript up sp",
        Style("“", "”"): "enquote mkbibquote",
        Style("(", ")"): "mkbibparens",
        Style("[", "]"): "mkbibbrackets",
        Style(" (", ")"): "footnote",
        UNSTYLED: "textrm textsf textup textmd textnormal text mbox hbox underline uline mathrm NoCaseChange "
        "Bbb bold germ scr textcyr textcyrillic textgreek textlatin",
    }
)
# These style the rest of their group.
FONT_SWITCHES = _by_name(
    {
        ITALIC: "em it sl itshape slshape",
        BOLD: "bf bfseries",
        SMALL_CAPS: "sc scshape",
        CODE: "tt ttfamily",
        UNSTYLED: "rm sf rmfamily sffamily upshape mdseries normalfont tiny scriptsize footnotesize small normalsize "
        "large Large LARGE huge Huge relax protect noindent xspace unskip ignorespaces allowbreak nobreak boldmath "
        "unboldmath cyr cyrchar cyrillictext greektext latintext selectfont leavevmode centering sloppy frenchspacing "
        "nolinebreak noligature smallskip medskip bigskip null cal ssf expandafter unexpanded footnotemark else fi",
    }
)
# These have arguments that are not text: how many they take, and what they print of them.
SELECTIVE = _by_name(
    {
        (1, ""): "noopsort NoopSort noop sortnoop SortNoop nosort noopsortkey vspace label index phantom vphantom "
        "hphantom color selectlanguage hyphenation thanks end orcidlink orcid orcidID orcidicon inst nocite "
        "fontencoding fontfamily fontseries fontshape CJKfamily includegraphics IEEEauthorrefmark",
        (1, "{0}"): "cite citep citet textcite parencite makebox framebox smash",
        (1, "({0})"): "textcircled",
        (2, ""): "fontsize setlength rule",
        (2, "{0}"): "texorpdfstring",
        (2, "{1}"): "textcolor colorbox foreignlanguage textlang raisebox scalebox rotatebox parbox hyperlink "
        "hypertarget bibinfo bibfield",
        (2, "“{1}”"): "foreignquote hyphenquote",
        (2, "{0}/{1}"): "textfrac nicefrac sfrac",
        (2, "{0} {1}"): "SI qty ion",
        (3, "{2}"): "discretionary fcolorbox resizebox",
        (4, ""): "usefont",
    }
)
# The settings that follow `\begin{name}`.
ENVIRONMENT_ARGUMENTS = _by_name({2: "CJK", 1: "otherlanguage hyphenrules minipage tabular"})
# What the ASCII characters stand for in `\textipa`.
PHONETIC = str.maketrans('0123456789@ABCDEFGHIJKLMNOPQRSTUVWXYZ:;"', "ʉɨʌɜɥɐɒɤɵɘəɑβɕðɛɸɣɦɪʝʁʎɱŋɔʔʕɾʃθʊʋɯχʏʒːˑˈ")

# MathSciNet's letters. The preambles that define them draw them from boxes.
TRANSLITERATION = {"cprime": "ʹ", "cdprime": "ʺ", "Dbar": "Đ", "dbar": "đ", "lasp": "ʻ", "rasp": "ʼ", "cydot": "·"}
# Crossref, Zotero and Mendeley write these plain signs as mathematics.
SIGNS_IN_MATH = {
    "less": "<", "greater": ">", "backslash": "\\", "mathsemicolon": ";", "mathcolon": ":", "mathplus": "+",
    "mathcomma": ",", "mathperiod": ".", "mathslash": "/", "mathunderscore": "_", "mathpercent": "%",
    "mathampersand": "&", "mathexclam": "!", "mathquestion": "?", "mathatsign": "@", "mathoctothorpe": "#",
}  # fmt: skip

_COMMON = {
    **{sign: sign for sign in "&%$#_{}"},
    **dict.fromkeys((" ", "\n", "\t", ",", ";", ":", "\\", "quad", "qquad", "newline", "space", "thinspace"), " "),
    **dict.fromkeys(("-", "/", "!", "@", ""), ""),
    **{name: name for name in ("TeX", "LaTeX", "BibTeX", "XeTeX", "LuaTeX")},
    "par": PARAGRAPH, "item": PARAGRAPH, "LaTeXe": "LaTeX2e",
    "i": "ı", "j": "ȷ", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "ss": "ß", "aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ",
    "oe": "œ", "OE": "Œ", "S": "§", "P": "¶", "dag": "†", "ddag": "‡", "pounds": "£", "euro": "€", "copyright": "©",
    "ldots": "…", "dots": "…", "slash": "/", "hyphen": "-", "textendash": "–", "textemdash": "—",
    "textquotesingle": "'", "textquotedbl": '"', "dq": '"', "glqq": "„", "grqq": "“", "flqq": "«", "frqq": "»",
    "textbackslash": "\\",
    "textbraceleft": "{", "textbraceright": "}", "textasciicircum": "^", "textasciitilde": "~", "textasciigrave": "`",
    "textless": "<", "textgreater": ">", "textbar": "|", "textunderscore": "_", "textdollar": "$", "textpercent": "%",
    "textampersand": "&", "textperiodcentered": "·", "adddot": ".", "addcomma": ",", "addspace": " ", "addcolon": ":",
    "glq": "‚", "grq": "‘", "flq": "‹", "frq": "›", "og": "«", "fg": "»", "lq": "‘", "rq": "’", "SS": "SS",
    "quotedblbase": "„", "quotesinglbase": "‚", "guillemetleft": "«", "guillemetright": "»", "lbrack": "[",
    "rbrack": "]", "lbrace": "{", "rbrace": "}", "textlbrace": "{", "textrbrace": "}", "textslash": "/",
    "texthyphen": "-", "textminus": "−", "textpm": "±", "textmu": "µ", "textmicro": "µ", "textnumbersign": "#",
    "texthash": "#", "textequals": "=", "textplus": "+", "textprime": "′", "textapprox": "≈", "texttildelow": "~",
    "degree": "°", "arcdeg": "°", "arcmin": "′", "arcsec": "″", "sun": "☉", "earth": "⊕", "micron": "µm",
    "endash": "–", "emdash": "—", "ndash": "–", "mdash": "—", "nbhyphen": "-", "addsemicolon": ";", "addperiod": ".",
    "addslash": "/", "isdot": "", "bibrangedash": "–", "textcompwordmark": "", "eth": "ð",
    "textvarsigma": "ς", "etal": "et al.", "ohorn": "ơ", "OHORN": "Ơ", "uhorn": "ư", "UHORN": "Ư",
    **dict.fromkeys(("newblock", "nobreakspace", "enspace", "linebreak", "break", "hfill", "addnbspace"), " "),
    **{name: name for name in ("ConTeXt", "XeLaTeX", "LuaLaTeX", "pdfTeX", "pdfLaTeX", "METAFONT")},
    **TRANSLITERATION,
    **SIGNS_IN_MATH,
    # TIPA's letters that `_by_unicode_name` does not find.
    "textopeno": "ɔ", "textesh": "ʃ", "textyogh": "ʒ", "textezh": "ʒ", "texteng": "ŋ", "textltailn": "ɲ",
    "textltailm": "ɱ", "textrevglotstop": "ʕ", "textraiseglotstop": "ˀ", "textfishhookr": "ɾ", "textscripta": "ɑ",
    "textscriptg": "ɡ", "textscriptv": "ʋ", "textbaru": "ʉ", "textbaro": "ɵ", "textcrh": "ħ", "textcrd": "đ",
    "textbeltl": "ɬ", "textrevepsilon": "ɜ", "textrtaild": "ɖ", "textrtails": "ʂ", "textteshlig": "ʧ",
    "textdyoghlig": "ʤ", "textlengthmark": "ː", "texthalflength": "ˑ", "textprimstress": "ˈ", "textsecstress": "ˌ",
    "textpipe": "ǀ", "textdoublepipe": "ǁ", "textdoublebarpipe": "ǂ", "textbullseye": "ʘ", "textthorn": "þ",
}  # fmt: skip

# The journal macros of astronomy's ADS.
_JOURNALS = {
    "aap": "Astronomy & Astrophysics", "aapr": "Astronomy & Astrophysics Review",
    "aaps": "Astronomy & Astrophysics Supplement Series", "actaa": "Acta Astronomica",
    "aj": "The Astronomical Journal", "ao": "Applied Optics", "apj": "The Astrophysical Journal",
    "apjl": "The Astrophysical Journal Letters", "apjs": "The Astrophysical Journal Supplement Series",
    "aplett": "Astrophysics Letters", "apspr": "Astrophysics and Space Physics Research",
    "apss": "Astrophysics and Space Science", "araa": "Annual Review of Astronomy and Astrophysics",
    "azh": "Astronomicheskii Zhurnal", "baas": "Bulletin of the American Astronomical Society",
    "bac": "Bulletin of the Astronomical Institutes of Czechoslovakia",
    "bain": "Bulletin of the Astronomical Institutes of the Netherlands", "caa": "Chinese Astronomy and Astrophysics",
    "cjaa": "Chinese Journal of Astronomy and Astrophysics", "fcp": "Fundamentals of Cosmic Physics",
    "gca": "Geochimica et Cosmochimica Acta", "grl": "Geophysical Research Letters", "iaucirc": "IAU Circular",
    "icarus": "Icarus", "jaavso": "Journal of the American Association of Variable Star Observers",
    "jcap": "Journal of Cosmology and Astroparticle Physics", "jcp": "The Journal of Chemical Physics",
    "jgr": "Journal of Geophysical Research", "jqsrt": "Journal of Quantitative Spectroscopy and Radiative Transfer",
    "jrasc": "Journal of the Royal Astronomical Society of Canada", "maps": "Meteoritics & Planetary Science",
    "memras": "Memoirs of the Royal Astronomical Society", "memsai": "Memorie della Società Astronomica Italiana",
    "mnras": "Monthly Notices of the Royal Astronomical Society", "na": "New Astronomy", "nar": "New Astronomy Reviews",
    "nat": "Nature", "nphysa": "Nuclear Physics A", "pasa": "Publications of the Astronomical Society of Australia",
    "pasj": "Publications of the Astronomical Society of Japan",
    "pasp": "Publications of the Astronomical Society of the Pacific", "physrep": "Physics Reports",
    "physscr": "Physica Scripta", "planss": "Planetary and Space Science", "pra": "Physical Review A",
    "prb": "Physical Review B", "prc": "Physical Review C", "prd": "Physical Review D", "pre": "Physical Review E",
    "prl": "Physical Review Letters", "procspie": "Proceedings of the SPIE", "psj": "The Planetary Science Journal",
    "qjras": "Quarterly Journal of the Royal Astronomical Society",
    "rmxaa": "Revista Mexicana de Astronomía y Astrofísica", "skytel": "Sky & Telescope", "solphys": "Solar Physics",
    "sovast": "Soviet Astronomy", "ssr": "Space Science Reviews", "zap": "Zeitschrift für Astrophysik",
}  # fmt: skip


def symbol(name: str) -> str | None:
    """The text of a command that takes no argument."""
    if name in _COMMON:
        return _COMMON[name]
    return _JOURNALS.get(name) or _rare().get(name) or _by_unicode_name(name)


@cache
def _rare() -> dict[str, str]:
    """pylatexenc's single characters, loaded on first need. Its longer replacements include today's date."""
    from pylatexenc.latex2text import get_default_latex_context_db
    from pylatexenc.latexencode import get_builtin_conversion_rules

    symbols: dict[str, str] = {}
    for spec in get_default_latex_context_db().iter_macro_specs():
        if isinstance(spec.simplify_repl, str) and len(spec.simplify_repl) == 1:
            symbols[spec.macroname] = spec.simplify_repl
    for table in ("defaults", "unicode-xml"):  # it encodes more characters than it decodes
        for code, written in get_builtin_conversion_rules(table)[0].rule.items():
            if command := re.fullmatch(r"(?:\\cyrchar|\\ensuremath\{)?\\([a-zA-Z]+)\}?", written):
                symbols.setdefault(command[1], chr(code))
    return {name: sign for name, sign in symbols.items() if name not in _GREEK_IN_NAME_ONLY}


_GREEK_IN_NAME_ONLY = ("textphi", "textTheta")  # the tables have a phonetic letter and a variant for these
# Families of commands that spell out their letter, as `\textkappa`, `\upmu` and TIPA's `\textturnv` do.
_UNICODE_NAMES = {
    "text": "GREEK {case} LETTER {letter}",
    "up": "GREEK {case} LETTER {letter}",
    "textvar": "GREEK {case} LETTER {letter}",
    "textsc": "LATIN LETTER SMALL CAPITAL {letter}",
    "textturn": "LATIN {case} LETTER TURNED {letter}",
    "textrev": "LATIN {case} LETTER REVERSED {letter}",
    "textht": "LATIN {case} LETTER {letter} WITH HOOK",
    "textrtail": "LATIN {case} LETTER {letter} WITH RETROFLEX HOOK",
    "textbar": "LATIN {case} LETTER {letter} WITH STROKE",
    "textct": "LATIN {case} LETTER {letter} WITH CURL",
}


def _by_unicode_name(name: str) -> str | None:
    for prefix, pattern in _UNICODE_NAMES.items():
        if name.startswith(prefix) and (letter := name.removeprefix(prefix)):
            case = "CAPITAL" if letter[0].isupper() else "SMALL"
            with suppress(KeyError):
                return unicodedata.lookup(pattern.format(case=case, letter=letter.upper().replace("LAMBDA", "LAMDA")))
    return None
