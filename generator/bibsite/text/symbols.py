"""What LaTeX's commands stand for."""

from functools import cache

from bibsite.text import BOLD, CODE, ITALIC, PARAGRAPH, SMALL_CAPS, SUBSCRIPT, SUPERSCRIPT, Style

ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306", ".": "\u0307",
    '"': "\u0308", "h": "\u0309", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323", "c": "\u0327",
    "k": "\u0328", "b": "\u0331", "t": "\u0361", "textcommabelow": "\u0326", "cb": "\u0326", "polhk": "\u0328",
}  # fmt: skip

UNSTYLED = Style("", "")


def _by_name(styles: dict[Style, str]) -> dict[str, Style]:
    return {name: style for style, names in styles.items() for name in names.split()}


# These style their argument.
FONT_COMMANDS = _by_name(
    {
        ITALIC: "emph textit textsl mkbibemph mkbibitalic",
        BOLD: "textbf mkbibbold",
        SMALL_CAPS: "textsc",
        CODE: "texttt",
        SUBSCRIPT: "textsubscript",
        SUPERSCRIPT: "textsuperscript mkbibsuperscript",
        Style("“", "”"): "enquote mkbibquote",
        Style("(", ")"): "mkbibparens",
        Style("[", "]"): "mkbibbrackets",
        Style(" (", ")"): "footnote",
        UNSTYLED: "textrm textsf textup textmd textnormal text mbox hbox underline",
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
        "large Large LARGE huge Huge relax protect noindent xspace unskip ignorespaces allowbreak nobreak boldmath",
    }
)
# These print nothing of their first argument.
SILENT = frozenset(
    {
        "noopsort thanks footnote",
        "noop",
        "sortnoop",
        "SortNoop",
        "hspace",
        "vspace",
        "label",
        "index",
        "phantom",
        "vphantom",
    }
    | {"color", "textcolor", "foreignlanguage", "selectlanguage", "hyphenation", "thanks", "begin", "end"}
)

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
    return _JOURNALS.get(name) or _rare().get(name)


@cache
def _rare() -> dict[str, str]:
    """pylatexenc's single characters, loaded on first need. Its longer replacements include today's date."""
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = get_default_latex_context_db().iter_macro_specs()
    return {
        s.macroname: s.simplify_repl for s in specs if isinstance(s.simplify_repl, str) and len(s.simplify_repl) == 1
    }
