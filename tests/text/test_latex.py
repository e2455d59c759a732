import pytest

from bibsite.text import babel, latex, markup, write

READINGS = {
    r"Skali\ifmmode \acute{n}\else \'{n}\fi{}ski": "Skaliński",
    r"5\ifmmode\pm\else\textpm\fi{}1": "5±1",
    r"a\iffalse b\ifmmode c\else d\fi\else e\fi f": "aef",
    r"\ifx\pond\undefined Reeds\else\pond\fi": "Reeds",
    r"\cyrchar\CYRP \cyrchar\cyrr {\cyru}\cyrd\ \u\cyri": "Пруд й",
    r"NF-\textkappa B, \textalpha and {\textDelta}\textlambda\upmu\textphi": "NF-κB, α and Δλμφ",
    r"\textipa{[\textesh @N]} K\textopeno n\textbari\texthtb": "[ʃəŋ] Kɔnɨɓ",
    r"Tr{\`{\^a}}n Vi\d\^et Nguy\~{\^{e}}n Ph\'{\uhorn}\horn{o}c": "Trần Việt Nguyễn Phứơc",
    r"Fr{\' e}d Mu\~ noz \v {S}a \'{ e}": "Fréd Muñoz Ša é",
    r"Mu$\tilde{n}$oz and $\tilde{n}$": r"Muñoz and $\tilde{n}$",
    r"Il\cprime in \Dbar ang W\polhk{e}s": "Ilʹin Đang Węs",
    r"\texorpdfstring{CO\textsubscript{2}}{CO two}": "CO2",
    r"{\noopsort{b}}2020": "2020",
    r"Voss\orcidlink{0000-0002-1825-0097}": "Voss",
    r"\textcolor[rgb]{1,0,0}{Reeds} {\color{red}grow}": "Reeds grow",
    r"\begin{CJK*}{UTF8}{gbsn}芦苇\end{CJK*}": "芦苇",
    r"\begin{otherlanguage}{german}Schilf\end{otherlanguage}": "Schilf",
    r"a\kern-.1em b\hspace{1em}c\hspace{0pt}\penalty0 d\raisebox{1pt}[0pt]{e}": "ab cde",
    r"caf\char233, \symbol{92}, \unichar{x3B1}": "café, \\, α",
    r"Ponds {\&}amp$\mathsemicolon$ Mud": "Ponds & Mud",
    r"J\&\#252;lich \&quot;a priori\&quot; \&amp;amp;": 'Jülich "a priori" &',
    r"\&lt;i\&gt;Lemna\&lt;/i\&gt; x{\textless}{SUP}{\textgreater}2{\textless}/{SUP}{\textgreater}": "Lemna x2",
    "See [the code](https://example.org/a_(b))": "See the code (https://example.org/a_(b))",
    r'Schr$\backslash$" odinger, {\textbackslash}textit\{Lemna\}, a$\backslash$b': r"Schrödinger, Lemna, a\b",
    r"M{\"}owe on \ion{Fe}{II} in \Bbb R\sp 2": "Möwe on Fe II in R2",
    r"R\&D; [1](a) and \pondname{Mill}": "R&D; [1](a) and Mill",
}


@pytest.mark.parametrize(("written", "read"), READINGS.items())
def test_reading(written, read):
    assert latex.plain(written) == read
    assert latex.unknown(written) == []


@pytest.mark.parametrize("written", [r"The \pond model", r"\pond{a}{b}", r"M\pond{o}we", r"{\pond}"])
def test_a_command_that_cannot_be_rendered_is_named(written):
    assert latex.unknown(written) == ["pond"]


@pytest.mark.parametrize("written", [r"$\pond$", r"\verb|\pond|", r"a\\pond", r"\textbackslash{}pond", r"in \pond{R}"])
def test_what_only_looks_like_an_unknown_command(written):
    assert latex.unknown(written) == []


SHORTHANDS = {
    '"`Stille"\' Gew"asser': "„Stille“ Gewässer",
    '"Uber das "andere" Ufer': 'Über das "andere" Ufer',
    'Das "gr"une Ufer" der Stra"se': 'Das "grüne Ufer" der Straße',
    'Schilf"=G"urtel und Zu"cker': "Schilf-Gürtel und Zucker",
    r'"a priori" und "Online"-Handel, M\"owe': r'"a priori" und "Online"-Handel, M\"owe',
}


@pytest.mark.parametrize(("written", "read"), SHORTHANDS.items())
def test_german_shorthands(written, read):
    assert babel.spelled_out(written) == read


ELSEWHERE = {
    r"M\"owe \& M{\o}ller on \emph{Lemna} at ~5 m": "Möwe &amp; Møller on <i>Lemna</i> at ~5 m",
    r"On \href{https://example.org}{reeds}": "On reeds",
    "On [reeds](https://example.org)": "On reeds",
    r"C:\textfiles\ponds -- a~b": r"C:\textfiles\ponds -- a~b",
    r"The \emph command": r"The \emph command",
}


@pytest.mark.parametrize(("written", "html"), ELSEWHERE.items())
def test_latex_and_links_in_other_formats(written, html):
    assert write.html(markup.parse(written)) == html
