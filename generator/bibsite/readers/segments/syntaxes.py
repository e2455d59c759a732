"""What each syntax of text looks like from outside. All patterns are verbose, and are compiled where they are used."""

from typing import NamedTuple

from bibsite.readers import formats


class Syntax(NamedTuple):
    name: str
    opener: str  # its first line, after any indentation
    own_line: str = ""  # a line that is plainly its own, which is the quickest thing to test
    # When files are joined and one has no last line end, the next starts in mid-line.
    last_words: str = ""  # what of this syntax may then stand before the next one's opener
    ends_in_value: bool = False  # or else its last line may end in any value
    late_opener: str = ""  # its opener, in a form that is sure enough to count after such a value
    record_start: str = ""  # ends where a long stretch may be cut into pieces

    @property
    def group(self) -> str:
        return self.name.replace("-", "_")


BIBTEX = Syntax(
    "bibtex",
    opener=r"""
        @ [ \t]*+ [a-zA-Z][\w-]*+ \s*+ (?: \{ | \( (?=[^()]{0,500}[="{]) )  # @book{ or @book(a, title =
        | (?: @[^\n{]{0,200}                                                # @book a, title =
            | [a-zA-Z]++ \{ [^\s,{}]*+                                      # book{a, title =
          ) , \s*+ [\w-]++ \s*+ =
    """,
    own_line=r"[ \t]*+ [a-zA-Z]++ [ ]*+ = | \}?\n | @(?!comment) [a-z]++ \{ [^}\n]*+ \n",
    last_words=r"(?: [})] | @.*\} )?",
    late_opener=r"@[a-zA-Z]++ \{ [^\s,{}]*+ , \s*+ [\w-]++ \s*+ =",
    record_start=r"\n (?=@[a-zA-Z]++\{)",
)

_JSON_OPENER = r"""
    (?>\[\s*+){0,9}+ \{ \s*+ "[^"\n]{0,200}+" \s*+ :  # [{"title":
    | \[ \s*+ \{ \s*+ ["}]                            # [{}
"""
JSON = Syntax(
    "json",
    opener=_JSON_OPENER,
    own_line=r"""[ \t]++ ["\]}\[{] | [\]}\[{,] | "[^"\n]*+" \s*+ :""",
    late_opener=_JSON_OPENER,
)

XML = Syntax(
    "xml",
    opener=rf"""
        < (?: \?xml\s
            | !DOCTYPE[ ] (?i:(?!html))
            | (?:[\w.-]++:)?                                    # <marc:collection>, or another known root
              (?: {formats.openers("xml")} | mets | OAI-PMH | searchRetrieveResponse | RDF ) [\s>]
            | (?!html|svg|math|div) [\w:.-]++ \s [^<>]* xmlns   # <works xmlns=
          )
    """,
    late_opener=r"< (?: \?xml | rdf:RDF | OAI-PMH | resource | modsCollection ) \s",
)

TAGGED = Syntax(
    "tagged",
    opener=formats.openers("tagged"),
    own_line=r"(?!ER) [A-Z][A-Z0-9 ]{3} -[ ] | %.[ ] | [ \t]++ [^\W\d]",
    last_words=r"(?: ER[ ][ ]-[ ]? | E[RF] (?![A-Z]{2}) )?",
    ends_in_value=True,
    late_opener=r"""
        TY[ ][ ]-[ ] [A-Z]++ [ ]*+ \n
        | PMID-[ ] \d++ \n
        | (?:%0|RT)[ ] [A-Z][A-Za-z ,]{2,30}+ \n (?=[%A-Z]\S[ ])
    """,
    record_start=r"""
        \nER[ ][ ]-[ ]?\n (?=\n*+ TY[ ][ ]-[ ])
        | \n\n (?=PMID-[ ]\d)
        | \nER\n\n (?=PT[ ][A-Z]\n)
    """,
)

MARC_TEXT = Syntax(
    "marc-text",
    opener=r"""
        \d{9,}+ [ \t] (?: FMT | LDR | 00\d[_ ] | \d{3}.{0,6}\$\$ )  # Invenio and Aleph: 000000042 245__ $$a
        | = (?:LDR|\d{3}) [ ]                                       # MARCMaker: =245  10$a
        | 001__[ ] | \d{3}\w\w[ ]\$\$                               # Invenio without numbers: 245__ $$a
    """,
    own_line=r"\d{9}[ ] | =",
    ends_in_value=True,
    late_opener=r"=LDR[ ][ ]",
)

CFF = Syntax("cff", opener=r"""(?<![ \t]) ["']? cff-version ["']? [ \t]* :""")

# Jekyll wants front matter at the top of a BibTeX file too, but that names no authors.
MARKDOWN = Syntax(
    "markdown",
    opener=r"""
        (?<![ \t]) --- [ \t]* \n
        (?: [^\n@%-].*+\n | -[ ].*+\n ){0,100}?          # title: Reeds
        (?: authors? | doi | venue | arxiv | handle ) :
    """,
)

# A line with a cell that may be the heading of the titles. The reader of tables has the last word.
TABLE = Syntax(
    "table",
    opener=r"""
        (?= [^,;\t|\n]{0,80}+ [,;\t|] )
        (?! [@%<{\[] | [ ][ ] | (?<!\n)[,\s}\]] )          # which would be a line of another syntax
        (?: [^,;\t|\n]{0,80}+ [,;\t|] ){0,200}?            # Authors,Year,
        [\W_]{0,5}
        (?i: (?:[a-z]{1,12}[ _.]?)?? t[ií]t(?:le|el|re|ulo|olo)  # Title, "Document title", dc.title
           | ti\b | paper\b | publication\b | display.name
        )
    """,
    ends_in_value=True,
    late_opener=r"""
        (?<![,;|\t]) (?:"(?=\w++"))? (?:Authors?|Key|PMID|PT|Title) "? [,;|\t]  # "Authors",
        | PT\tAU\t
    """,
)

# Where several fit a line, the first counts.
SYNTAXES = (BIBTEX, JSON, XML, TAGGED, MARC_TEXT, CFF, MARKDOWN, TABLE)
