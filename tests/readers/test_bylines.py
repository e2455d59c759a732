"""The same written names, through the formats that people type them into."""

import pytest

from bibsite import names, readers
from bibsite.model import Record
from bibsite.names import Credit, Name

FORMATS = {
    "a.bib": "@book{{a, title = {{Reeds}}, author = {{{}}}}}",
    "a.ris": "TY  - BOOK\nTI  - Reeds\nAU  - {}\nER  -\n",
    "a.enw": "%0 Book\n%T Reeds\n%A {}\n",
    "a.csv": 'Title,Year,Authors\nReeds,2020,"{}"\n',
}


def read(file, text):
    (record,) = (item for item in readers.read_bytes(file, text.encode()) if isinstance(item, Record))
    return record


def authors(file, written):
    record = read(file, FORMATS[file].format(written))
    shown = [f"{{{c.name}}}" if c.name.organisation else c.name.inverted for c in record.authors]
    return " | ".join(shown + ["…"] * record.more_authors)


THREE = "Voss, Ida | Brandt, Otis | Quill, Bea"
TWO = "Voss, I. | Brandt, O."
ANYWHERE = {
    "Ida Voss, Otis Brandt, Bea Quill": THREE,
    "Ida Voss, Otis Brandt and Bea Quill": THREE,
    "Ida Voss, Otis Brandt, and Bea Quill": THREE,
    "Ida Voss, Otis Brandt & Bea Quill": THREE,
    "Voss, Ida; Brandt, Otis & Quill, Bea": THREE,
    "Ida Voss (Pond University, Leeds), Otis Brandt (Chair and Host), Bea Quill (she/her; PI)": THREE,
    "Ida Voss, **Otis Brandt**, Bea Quill": THREE,
    "Ida Voss*, Otis Brandt*, Bea Quill": THREE,
    "*Ida Voss, *Otis Brandt, Bea Quill": THREE,
    "I. Voss, O. Brandt": TWO,
    "Voss I, Brandt O": TWO,
    "Voss, I., & Brandt, O.": TWO,
    "Voss, I. & Brandt, O.": TWO,
    "<b>Voss, I.</b>, Brandt, O.": TWO,
    "__Voss, I.__; [Brandt, O.](https://example.org/o)": TWO,
    "Ida Voss & the REED Collaboration": "Voss, Ida | {the REED Collaboration}",
    "林小苇,周大塘,何青": "林小苇 | 周大塘 | 何青",
    "林小苇，周大塘": "林小苇 | 周大塘",
    "林小苇、欧阳青": "林小苇 | 欧阳青",
    "林小苇；周大塘": "林小苇 | 周大塘",
    "林小苇 周大塘 何青": "林小苇 | 周大塘 | 何青",
    "林小苇，周大塘，等": "林小苇 | 周大塘 | …",
    "S., Quill, Sandrine": "Quill, Sandrine",
    "S., Quill, Sandrine; T.J., de Marn, Tilde J.": "Quill, Sandrine | de Marn, Tilde J.",
    "<u>Ida Voss</u>": "Voss, Ida",
    "**Voss**, Ida": "Voss, Ida",
    "**Ida Voss***": "Voss, Ida",
    r"\textbf{Voss, Ida}": "Voss, Ida",
    "Ida Voss (they/them)": "Voss, Ida",
    "Voss, Ida (She/Her)": "Voss, Ida",
    "Voss (Conference Chair), Ida": "Voss, Ida",
    "Voss, Ida [VerfasserIn]": "Voss, Ida",
    "Ida Voss (Ида Восс)": "Voss, Ida",
    "Xiaowei Lin（林小苇）": "Lin, Xiaowei",
    "Lin, Xiaowei (林小苇)": "Lin, Xiaowei",
    "Xiaowei Lin 林小苇": "Lin, Xiaowei",
    "Xiaowei Lin (Sedge)": "Lin, Xiaowei",
    "林小苇 (Xiaowei Lin)": "林小苇",
    "Marn, Tilde <<von>>": "von Marn, Tilde",
    "Marn, Tilde ¬von¬": "von Marn, Tilde",
    "null, Otis Brandt": "Brandt, Otis",
    "Otis Brandt, null": "Brandt, Otis",
    "null": "",
    "None Otis Brandt": "Brandt, Otis",
    "Voss, I. and et al.": "Voss, I. | …",
    "Voss I., Brandt O.": TWO,
    "山田 太郎, 鈴木 花子": "山田, 太郎 | 鈴木, 花子",
    "Voss, I. and al.": "Voss, I. | …",
    "Voss, Ida et al.": "Voss, Ida | …",
    "Voss et al., Ida": "Voss, Ida | …",
    "H.St.J.K. Fenthorpe": "Fenthorpe, H. St. J. K.",
    # Near misses
    "Olmedo Varela, Rosa Maria": "Olmedo Varela, Rosa Maria",
    "Olmedo Varela, Rosa M.": "Olmedo Varela, Rosa M.",
    "Olmedo Varela, Rosa Maria and Otis Brandt": "Olmedo Varela, Rosa Maria | Brandt, Otis",
    "de Marn, Tilde Bea and Otis Brandt": "de Marn, Tilde Bea | Brandt, Otis",
    "Lin, Xiaowei (Sedge)": "Lin, Xiaowei (Sedge)",
    "Null, Bea": "Null, Bea",
    "Second to None Society": "{Second to None Society}",
    "Al, Otis": "Al, Otis",
    "Ida Voss, MD, PhD": "Voss, Ida",
    "Pond Society (PS)": "{Pond Society (PS)}",
    "王, 小明": "王, 小明",
}


@pytest.mark.parametrize("file", FORMATS)
@pytest.mark.parametrize(("written", "expected"), ANYWHERE.items())
def test_names_read_alike_in_every_format(file, written, expected):
    assert authors(file, written) == expected


@pytest.mark.parametrize(
    "written",
    [
        "Lloyd Fen, Ida Kay",
        "Olmedo Varela, Jr., Rosa Bea",
        "Voss, Ida, 1950-2020, author.",
        "Olmedo V., Rosa M.",
        "Olmedo V. de Marn, Rosa Bea",
        "林小苇, 林小苇",
        "Department of Ponds, Open Fens and Raised Bogs",
        "Ida K. and Otis T. Voss Foundation",
        "Reed & Sedge",
        "Pond Science & Marsh Technology",
        "佐々木, 太郎",
        "欧阳, 小明",
        "林田 太郎",
    ],
)
def test_what_is_not_plainly_several_stays_one(written):
    assert [credit.name for credit in names.parse_field(written)] == [names.parse(written).name]


BIBTEX = {
    r"\textbf{I. Voss} and O. Brandt": TWO,
    r"{\bf Voss, I.} and \underline{\textbf{Brandt}, O.}": TWO,
    r"{\textbf{I. Voss}}, \textcolor{red}{O. Brandt}": TWO,
    r"\textbf{I. Voss and O. Brandt}": TWO,
    r"\me{I. Voss} \& O. Brandt": TWO,
    r"{\bf{I. Voss}} and O. Brandt {(Session Chair)}": TWO,
    "Lin, {Xiaowei (林小苇)}": "Lin, Xiaowei",
    r"Marn, Tilde \{{\textbackslash}textless\}<von>>": "von Marn, Tilde",
    "{Brandt, Jr.}, Otis": "Brandt, Otis, Jr.",
    r"Rosa \textbf{Olmedo Varela}": "Olmedo Varela, Rosa",
    r"\textbf{{Moss and Fern}}": "{Moss and Fern}",
    "{Ida Voss and Otis Brandt and Bea Quill}": THREE,
    "{Ida Voss, Otis Brandt, Bea Quill}": THREE,
    "{Voss, I. and Brandt, O.}": TWO,
    "{Voss, I.; Brandt, O.}": TWO,
    "Voss, I. and {al.}": "Voss, I. | …",
    "{Lloyd Fen}, Ida Kay and Otis Brandt": "Lloyd Fen, Ida Kay | Brandt, Otis",
    "Lloyd Fen, Ida Kay and Brandt, Otis": "Lloyd Fen, Ida Kay | Brandt, Otis",
    "Lloyd Fen, Ida Kay and {Moss Works}": "Lloyd Fen, Ida Kay | {Moss Works}",
    "{Centre for Ponds and Fens}": "{Centre for Ponds and Fens}",
    "{Pond Affairs and Marsh Policy}": "{Pond Affairs and Marsh Policy}",
    "{Reed, Sedge and Moss}": "{Reed, Sedge and Moss}",
    "{Reed, Sedge, Moss, Fern}": "{Reed, Sedge, Moss, Fern}",
    "family=Aal, given=Piet, prefix=van useprefix=false": "van Aal, Piet",
}


@pytest.mark.parametrize(("written", "expected"), BIBTEX.items())
def test_braces_and_styles_in_bibtex(written, expected):
    assert authors("a.bib", written) == expected


def test_what_an_aside_says_is_kept():
    credit = names.parse("Ida Voss (corresponding author) (Pond University) (0000-0002-1825-0097)")
    assert credit == Credit(Name("Voss", "Ida"), "0000-0002-1825-0097", (), ("Pond University",), ("corresponding",))


@pytest.mark.parametrize(
    ("family", "given"),
    [("null", "Ida Voss"), ("Ida Voss", "null"), ("Voss (沃斯)", "Ida (she/her)"), ("<b>Voss", "Ida</b>")],
)
def test_parts_given_separately_are_undressed_too(family, given):
    assert names.of(family, given).name == Name("Voss", "Ida")


def test_a_collaboration_in_marc_110_and_710_is_listed_once_but_namesakes_twice():
    fields = [
        r"=LDR  00000nam a2200000 a 4500",
        r"=110  2\$aThe REED Collaboration",
        r"=245  10$aReeds",
        r"=700  1\$aLin, X.",
        r"=700  1\$aLin, X.",
        r"=710  2\$aREED collaboration$eauthor",
        r"=710  2\$aREED",
    ]
    record = read("a.mrk", "\n".join(fields) + "\n")
    assert [str(credit.name) for credit in record.authors] == ["The REED Collaboration", "X. Lin", "X. Lin"]
    assert record.contributors == ()
