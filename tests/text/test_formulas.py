import pytest

import support
from bibsite.cite import bibtex
from bibsite.model import Work
from bibsite.text import formulas, latex, markup, write


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\sqrt{s}=13", "√s=13"),
        (r"\sqrt{a+b}", "√(a+b)"),
        (r"\sqrt{2}x", "√(2)x"),
        (r"\sqrt[3]{x}", "x^(1/3)"),
        (r"\frac{1}{2}", "1/2"),
        (r"\frac{a+b}{2c}", "(a+b)/(2c)"),
        (r"\frac12 x", "(1/2)x"),
        ("10^{-3}", "10⁻³"),
        ("{a+b}^2", "(a+b)²"),
        (r"e^{i\pi}", "e^(iπ)"),
        ("T_c", "T_c"),
        ("{}^{14}C", "¹⁴C"),
        (r"90^\circ", "90°"),
        (r"\bar{D}^0", "D̄⁰"),
        (r"O(n\log n)", "O(n log n)"),
        (r"\binom{n}{k}", "(n choose k)"),
        (r"\begin{matrix}a&b\\c&d\end{matrix}", "a, b; c, d"),
        ("a&b<c", "a&b<c"),
        ("5%+x", "5%+x"),
        (r"{}^{\mbox{k}}", "^k"),
        (r"{}^{\mbox{th}}", "th"),
        (r"{B}^{0}\ensuremath{\rightarrow}{\ensuremath{\mu}}^{+}", "B⁰→μ⁺"),
        (r"2\ifmmode\times\else\texttimes\fi{}2", "2×2"),
        (r"a\phantom{\rule{0.16em}{0ex}}\text{\ensuremath{-}}b", "a−b"),
        (r"\mbox{all $x$}", "all x"),
        (r"3\AA", "3Å"),
        (r"\pond{x}", r"$\pond{x}$"),
    ],
)
def test_a_formula_as_plain_text(source, expected):
    assert formulas.plain(source) == expected
    assert ("<code>" in formulas.html(source)) == expected.startswith("$")


def test_scripts_outside_formulas_keep_their_meaning_too():
    assert write.plain(markup.parse("10<sup>-3</sup> g of <i>H</i><sub>2</sub>O<sub>aq</sub>")) == "10⁻³ g of H₂O_(aq)"


def test_dblp_s_superscript_is_part_of_its_word():
    assert write.html(latex.parse(r"Radix-2\({}^{\mbox{k}}\) reeds")) == "Radix-2<sup>k</sup> reeds"


def test_only_a_long_formula_is_cut_and_only_after_an_operator():
    assert formulas.html("a+b=c").count("<math>") == 1
    pieces = formulas.html(r"y=-a_1+\frac{b+c+d+e+f}{2}+g_2").split("</math><math>")
    assert [piece.count("<mi>") for piece in pieces] == [1, 1, 5, 1]


@pytest.mark.parametrize(
    ("source", "expected"),
    [("a&b", r"a\&b"), (r"a\&b", r"a\&b"), (r"\begin{matrix}a&b\end{matrix}", r"\begin{matrix}a&b\end{matrix}")],
)
def test_an_ampersand_is_escaped_for_latex_outside_a_matrix(source, expected):
    assert write.latex(latex.parse(f"${source}$")) == f"${expected}$"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"The 5\({}^{\mbox{th}}\) Pond Workshop", "The 5th Pond Workshop"),
        (r"$L^2$ and $p$-adic Ponds at $\sqrt{s}$", "L² and p-adic Ponds at √s"),
        (r"Ponds for \$5 or \$10", "Ponds for $5 or $10"),
        (r"Ca\$h and Ri\$k", "Ca$h and Ri$k"),
    ],
)
def test_a_formula_in_a_venue_becomes_text(written, expected):
    record = support.read_one(f"@inproceedings{{a, title={{Reeds}}, year=2020, booktitle={{{written}}}}}")
    assert record.container_title == expected
    entry = bibtex.entry(Work(slug="a", key="a", type=record.type, container_title=record.container_title))
    assert "textb" not in entry


@pytest.mark.parametrize(
    ("name", "field"), [("title", "title"), ("abstract", "abstract"), ("journal", "container_title")]
)
def test_a_formula_that_cannot_be_shown_is_a_doubt(name, field):
    fields = {"title": "Reeds", "year": "2020", name: r"On $x$ and $\pond{x}$"}
    _, problems = support.read("@article{a," + ",".join(f"{key}={{{value}}}" for key, value in fields.items()) + "}")
    assert [(problem.severity, problem.field) for problem in problems] == [("doubt", field)]
    assert r"$\pond{x}$" in problems[0].message
