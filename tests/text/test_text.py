import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from bibsite import text
from bibsite.text import fold, latex, markup, write

LATEX = {
    "accents": (r"\'Etude {\AA}land na\"{\i}ve Gy\H orfi \v{S}\c c", "Étude Åland naïve Győrfi Šç"),
    "a letter swallows its space": (r"Stra\ss e", "Straße"),
    "dashes and quotes": ("``a''---b--c~d", "“a”—b–c d"),
    "bare signs": ("R&D at 50% for $5 or $6", "R&amp;D at 50% for $5 or $6"),
    "a font command": (r"\emph{Lemna} \textbf{minor}", "<i>Lemna</i> <b>minor</b>"),
    "a font switch": (r"{\it Lemna} minor", "<i>Lemna</i> minor"),
    "a script that is part of a word": ("CO$_2$ and $^{13}$C", "CO<sub>2</sub> and <sup>13</sup>C"),
    "signs that join words": (r"\textquotedblleft a\textendash b \textendash c 5\textdegree C", "“a–b – c 5°C"),
    "a formula before a number": (r"$\alpha$5", "<math><mi>α</mi></math>5"),
    "verbatim text": (r"\verb|a_b|", "<code>a_b</code>"),
    "an acknowledgement": (r"Reeds\thanks{With help}", "Reeds"),
    "an unknown command": (r"\pondname{Mill} pond", "Mill pond"),
    "an address": ("https://example.org/~a--b", "https://example.org/~a--b"),
    "a publisher's HTML": (r"H<sub>2</sub>O \&amp; ice", "H<sub>2</sub>O &amp; ice"),
    "a title about a tag": ("On <table> tags", "On &lt;table&gt; tags"),
}
MARKUP = {
    "HTML": ("<em>Lemna</em> &amp; kin", "<i>Lemna</i> &amp; kin"),
    "JATS": ("<jats:p><jats:italic>Lemna</jats:italic> &amp; kin</jats:p>", "<i>Lemna</i> &amp; kin"),
    "escaped once": ("&lt;i&gt;Lemna&lt;/i&gt; &amp;amp; kin", "<i>Lemna</i> &amp; kin"),
    "escaped twice": ("&amp;lt;i&amp;gt;Lemna&amp;lt;/i&amp;gt;", "<i>Lemna</i>"),
    "comparisons": ("a < b and c > d", "a &lt; b and c &gt; d"),
    "a title about a tag": ("On <table> tags", "On &lt;table&gt; tags"),
    "a title about empty tags": ("The <br> and <img src=x> tags", "The &lt;br&gt; and &lt;img src=x&gt; tags"),
    "breaks and images in HTML": ('<p>Reeds <br> grow<img src="a.png"></p>', "Reeds grow"),
    "an override of direction": ("Reeds\u202e fdp", "Reeds fdp"),
    "a word after an ampersand": ("cut&copy", "cut&amp;copy"),
}
ANY_TEXT = st.text(st.sampled_from("ab Z1é<>/&;$\\{}^_%#~-'`\"i\n\ufdd0\x00") | st.characters(), max_size=30)


@pytest.mark.parametrize(("written", "html"), LATEX.values(), ids=list(LATEX))
def test_latex(written, html):
    assert write.html(latex.parse(written)) == html


@pytest.mark.parametrize(("written", "html"), MARKUP.values(), ids=list(MARKUP))
def test_markup(written, html):
    assert write.html(markup.parse(written)) == html


def test_mathematics_is_shown_as_mathml_and_keeps_its_source():
    parsed = latex.parse(r"Bounds on \(x^{n+1}\)")
    assert "<msup>" in write.html(parsed)
    assert write.csl(parsed) == write.latex(parsed) == "Bounds on $x^{n+1}$"


def test_a_formula_before_a_digit_stays_one():
    parsed = latex.parse(r"z{$\approx$}2 and z{$\approx$}1")
    assert latex.parse(write.latex(parsed)).plain == parsed.plain
    assert write.html(markup.parse(write.csl(parsed))).count("<math") == 2


def test_a_mathml_matrix_keeps_its_cells_apart():
    row = "<mtr><mtd><mn>0</mn></mtd><mtd><mn>1</mn></mtd></mtr>"
    assert write.html(markup.parse(f"<math><mtable>{row * 2}</mtable></math>")).count("<mtd") == 4


@pytest.mark.parametrize("source", [r"\nosuchcommand <b>", r"\sqrt" * 30_000 + " <b>"], ids=["unknown", "too deep"])
def test_a_formula_that_cannot_be_converted_shows_its_source(source):
    assert write.html(latex.parse(f"${source}$")) == f"<code>${source.replace('<b>', '&lt;b&gt;')}$</code>"


def test_case_protection_survives():
    assert write.latex(latex.parse("Counting with {DNA}")) == "Counting with {DNA}"


@given(ANY_TEXT, st.sampled_from([latex.parse, markup.parse, text.literal]))
def test_any_text_gives_balanced_html_with_no_foreign_tag(written, parse):
    html = write.html(parse(written.replace("$", "").replace("\\", "")))
    assert {node.tag for node in etree.fromstring(f"<p>{html}</p>").iter()} <= {"p", "i", "b"}


@given(ANY_TEXT)
def test_literal_text_survives_latex(written):
    original = text.literal(written.replace("&", "").replace("/", ""))
    assert latex.parse(write.latex(original)).plain == original.plain


@given(st.text(max_size=100))
def test_a_slug_is_a_safe_file_name(written):
    slug = fold.slugify(written)
    assert set(slug) <= set("abcdefghijklmnopqrstuvwxyz0123456789-") and len(slug) <= 60


def test_a_slug_is_no_windows_device():
    assert fold.slugify("CON") != "con"
