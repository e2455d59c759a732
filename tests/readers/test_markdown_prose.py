"""Markdown bodies as clean HTML."""

import subprocess
import sys

import pytest
from lxml import html

from bibsite.problems import Unreadable
from bibsite.readers.formats.markdown import prose

CONVERSIONS = {
    "a < b & c": "<p>a &lt; b &amp; c</p>",
    "From $5 to $6, or \\$x\\$": "<p>From $5 to $6, or $x$</p>",
    "`$x$`": "<p><code>$x$</code></p>",
    "$a_1$ and $b_1$": "<p>{} and {}</p>".format(*(f"<math><msub><mi>{v}</mi><mn>1</mn></msub></math>" for v in "ab")),
    "$$x$$": '<p><math display="block"><mi>x</mi></math></p>',
    "$a<b$": "<p><math><mi>a</mi><mo>&lt;</mo><mi>b</mi></math></p>",
    "# Search\n[up](#search)": '<h2 id="text-search">Search</h2>\n<p><a href="#text-search">up</a></p>',
    "[team](about.md#team)": '<p><a href="about.md#text-team">team</a></p>',
    "![A pond](pond.png)": '<p><img alt="A pond" src="pond.png"></p>',
    "![A pond](https://example.org/p.png)": '<p><a href="https://example.org/p.png">A pond</a></p>',
    "[![CI](https://example.org/b.svg)](https://example.org)": '<p><a href="https://example.org">CI</a></p>',
    "<!-- to do -->": "",
    "## Über uns & C++": '<h2 id="text-über-uns--c">Über uns &amp; C++<span id="text-uber-uns-c"></span></h2>',
    "## A\n## A": '<h2 id="text-a">A</h2>\n<h2 id="text-a-1">A<span id="text-a_1"></span></h2>',
}
LISTS = {
    "Text\n- a\n- b": "<p>Text</p><ul><li>a</li><li>b</li></ul>",
    "- a\n  - b\n    - c\n- d": "<ul><li>a<ul><li>b<ul><li>c</li></ul></li></ul></li><li>d</li></ul>",
    "* a\n    * b": "<ul><li>a<ul><li>b</li></ul></li></ul>",
    "3) a\n   - b\n4) c": '<ol start="3"><li>a<ul><li>b</li></ul></li><li>c</li></ol>',
    "1. a\n\n- b\n\nc": "<ol><li>a</li></ol><ul><li>b</li></ul><p>c</p>",
    "- a\n\n- b": "<ul><li><p>a</p></li><li><p>b</p></li></ul>",
    "- a\n\n  b\n- c": "<ul><li><p>a</p><p>b</p></li><li><p>c</p></li></ul>",
    "- a\nb\n## C": '<ul><li>ab</li></ul><h2 id="text-c">C</h2>',
    "## C\n- a": '<h2 id="text-c">C</h2><ul><li>a</li></ul>',
    "1. a\n\n   ```\n   - b\n   ```": "<ol><li><p>a</p><pre><code>- b</code></pre></li></ol>",
    "> - a\n> - b": "<blockquote><ul><li>a</li><li>b</li></ul></blockquote>",
    "- [x] a\n- [ ] b": "<ul><li>☑ a</li><li>☐ b</li></ul>",
    "In\n2024. we *dug*": "<p>In2024. we <em>dug</em></p>",
    "* * *": "<hr>",
    "    - a": "<pre><code>- a</code></pre>",
    "A\n:   b\n\n    c": "<dl><dt>A</dt><dd><p>b</p><p>c</p></dd></dl>",
}


@pytest.mark.parametrize(("markdown", "expected"), LISTS.items())
def test_lists_come_out_as_on_github(markdown, expected):
    assert prose.parse(markdown).html.replace("\n", "") == expected


@pytest.mark.parametrize(("markdown", "expected"), CONVERSIONS.items())
def test_conversions(markdown, expected):
    assert prose.parse(markdown).html == expected


def test_tables_and_footnotes():
    page = html.fromstring(prose.parse("| a |\n| -: |\n| 1[^n] |\n\n[^n]: One.").html)
    assert page.xpath("//td/@align") == ["right"]
    assert {link[1:] for link in page.xpath("//a/@href")} == set(page.xpath("//@id")) != set()


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "<p onclick='alert(1)' style='background: url(//example.org/a)'>a</p>",
        "[a](javascript:alert(1)) [b](data:text/html,x) [c](bibsite:x) <a href=' JaVa&#9;script:x'>d</a>",
        "<iframe src='https://example.org'></iframe><link rel=stylesheet href='//example.org/a'>",
        "<video src='https://example.org/a' poster='https://example.org/b'></video><svg onload=alert(1)>",
        "![a](//example.org/a) <img src='/\\example.org/a'> <img src='HTTP:example.org'>",
        "<img src='/&#10;/example.org'>",
        "<img src='&#1;//example.org'> <img srcset='https://example.org/a 2x'> <img src='ht&#xad;tp://example.org'>",
        "<img alt='><script>' src='https://example.org/a'>",
        "$\\text{<script>alert(1)</script>}$ $\\unknown{<img src=x onerror=alert(1)>}$",
        "<a title='<span class=\"math\">x\" onclick=\"</span>'>a</a> <a title='$x$'>b</a>",
        "<a href='java&#xad;script:alert(1)'>a</a> <a href='java&#x200b;script:alert(1)'>b</a>",
    ],
)
def test_nothing_runs_and_nothing_is_loaded_from_elsewhere(markdown):
    page = html.fromstring(f"<div>{prose.parse(markdown).html}</div>")
    assert not page.xpath("//script | //iframe | //link | //video | //svg | //@src | //@srcset | //@style")
    assert not page.xpath("//@*[starts-with(name(), 'on')]")
    assert all(link.lower().startswith(("http:", "https:")) for link in page.xpath("//@href"))


@pytest.mark.parametrize(
    "markdown",
    ["[" * 50_000, "`" * 50_000, ">" * 5_000 + " a", "- " * 5_000 + "a", "[a](" * 9_000, "<a " * 9_000],
    ids="[`>-(<",
)
def test_deep_nesting_is_refused_and_harms_no_other_body(markdown):
    with pytest.raises(Unreadable, match="100 levels"):
        prose.parse(markdown)
    assert prose.parse("Reeds").html == "<p>Reeds</p>"


def test_front_matter_alone_loads_no_converter():
    script = (
        "import sys; from bibsite import readers;"
        "assert readers.read_bytes('a.md', b'---\\nkey: a\\n---\\n')[0].ruling;"
        "assert not {'markdown', 'nh3'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
