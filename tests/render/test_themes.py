import re
import subprocess
import sys
import tomllib
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lab
from bibsite import config, pages, render
from bibsite.model import Bibliography, Description, LinkKind
from bibsite.problems import Refusal
from bibsite.render import colours
from lab import document, site_of, texts
from support import REPOSITORY

ONE = {"records/a.bib": "@phdthesis{a, author = {Voss, Ida}, title = {Reeds}, date = {2020-03-09}}"}
TEMPLATES = REPOSITORY / "templates"


def words(language):
    return tomllib.loads((TEMPLATES / f"words/{language}.toml").read_text(encoding="utf-8"))


def test_a_template_can_be_replaced(tmp_path):
    site = site_of(tmp_path, ONE | {"templates/entry.html": '<li class="mine">{{ entry.title }} {{ entry.year }}</li>'})
    for page in "index.html", "authors/ida-voss.html":
        assert texts(document(site, page), "//li[@class='mine']") == ["Reeds 2020"]


def test_a_template_can_be_extended_by_block(tmp_path):
    templates = {
        "templates/base.html": '{% extends "builtin/base.html" %}{% block footer %}<p id="f">Foot</p>{% endblock %}',
        "templates/publication.html": """
            {% extends "builtin/publication.html" %}
            {% block details %}{{ super() }}<dt>{{ words.own.shelf }}</dt><dd>{{ work.key }}</dd>{% endblock %}
        """,
        "templates/words/en.toml": '[own]\nshelf = "Shelf"',
    }
    page = document(site_of(tmp_path, ONE | templates), "publications/*")
    assert texts(page, "//dt | //p[@id='f']") == ["Type", "Date", "Shelf", "Foot"]


def test_logo_accent_menu_footer_and_css(tmp_path):
    files = {
        "bibsite.toml": """
            [site]
            logo = "art/Mark.SVG"
            accent = "#8a1538"
            extra_css = "art/mine.css"
            footer = "Reeds & co. [Imprint](pages/imprint.html)"
            menu = [{ title = "Home", url = "/" }, { title = "Years", url = "years.html" }]
        """,
        "art/Mark.SVG": lab.IMAGE,
        "art/mine.css": "h1 { color: red }",
        "templates/assets/fonts/a.woff2": b"\xff\x00",
        "records/pages/imprint.md": "---\ntitle: Imprint\n---\nNobody.\n",
    }
    site = site_of(tmp_path, ONE | files)
    page = document(site, "publications/*")
    assert page.xpath("//header//img/@src") == ["../assets/logo.svg"]
    assert page.xpath("//header/nav/a/@href")[-3:] == ["../pages/imprint.html", "/", "../years.html"]
    assert texts(page, "//footer/p[1] | //footer/p[1]/a/@href") == ["Reeds & co. Imprint", "../pages/imprint.html"]
    assert page.xpath("//link[@rel='stylesheet']/@href")[-1] == "../assets/custom.css"
    assert re.fullmatch(
        r"(?s):root { --accent: #8a1538; }.*h1 { color: red }", (site / "assets/custom.css").read_text()
    )
    assert (site / "assets/fonts/a.woff2").read_bytes() == b"\xff\x00"


@given(st.binary(min_size=3, max_size=3))
def test_any_accent_gives_legible_links(colour):
    light, dark = (
        tuple(bytes.fromhex(found)) for found in re.findall(r"#(\w{6})", colours.stylesheet(f"#{colour.hex()}"))
    )
    css = (TEMPLATES / "assets/site.css").read_text(encoding="utf-8")
    raised = [tuple(bytes.fromhex(found)) for found in re.findall(r"--raised: #(\w{6})", css)]
    assert min(colours.contrast(light, raised[0]), colours.contrast(dark, raised[1])) >= 4.5


def test_contrast_runs_from_1_to_21():
    assert colours.contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert colours.contrast((0x76, 0x76, 0x76), (255, 255, 255)) == pytest.approx(4.54, abs=0.01)


def test_german(tmp_path):
    page = document(site_of(tmp_path, ONE | {"bibsite.toml": 'language = "de-CH"'}), "publications/*")
    assert page.get("lang") == "de-CH"
    assert texts(page, "//p[@class='kicker']") == ["Dissertation · 9. März 2020"]


def test_another_language_is_a_file_that_may_be_partial(tmp_path):
    files = {"bibsite.toml": 'language = "fa"', "templates/words/fa.toml": 'cite = "استناد"\n[fields]\ntype = "نوع"'}
    page = document(site_of(tmp_path, ONE | files), "publications/*")
    assert page.get("dir") == "rtl"
    assert texts(page, "//dt | //section/h2") == ["نوع", "Date", "استناد"]


def test_every_field_and_link_has_a_word():
    english = words("en")
    assert set(english["fields"]) >= set(Description.__struct_fields__)
    assert set(english["links"]) >= set(get_args(LinkKind))


REFUSALS = {
    "bad syntax": ("templates/author.html", "a\n{% if %}", "templates/author.html:2: error: Expected an expression"),
    "an unknown variable": (
        "templates/publication.html",
        '{% extends "builtin/publication.html" %}\n{% block cite %}\n{{ work.nonsense }}{% endblock %}',
        "templates/publication.html:3: error: .*nonsense",
    ),
    "a fault in a shared part": (
        "templates/entry.html",
        "a\n\n{{ 1 / 0 }}",
        "templates/entry.html:3: error: ZeroDivision",
    ),
    "a missing template": (
        "templates/base.html",
        '{% include "x.html" %}',
        "templates/base.html:1: .*no template 'x.html'",
    ),
    "extending itself": ("templates/base.html", '{% extends "base.html" %}', 'base.html:1: .*"builtin/base.html"'),
    "not UTF-8": ("templates/base.html", b"\n\xff", "templates/base.html:2: error: this is not UTF-8"),
    "a misspelt word": ("templates/words/en.toml", '#\nabstrct = "x"', "en.toml:2: .*did you mean `abstract`"),
    "a number for a word": ("templates/words/en.toml", "[months]\n1 = 1", "en.toml:2: .*must be text"),
    "a wrong placeholder": ("templates/words/en.toml", 'page = "{m}"', "en.toml:1: .*has no {m}"),
    "bad TOML": ("templates/words/en.toml", "#\npage = \n", "en.toml:2: .*not valid TOML"),
    "a missing logo": ("bibsite.toml", '[site]\nlogo = "x.png"', "bibsite.toml:2: .*cannot be read"),
    "a logo that is no image": ("bibsite.toml", '[site]\nlogo = "bibsite.toml"', "bibsite.toml:2: .*must name a file"),
    "an accent that is no colour": ("bibsite.toml", '[site]\naccent = "red}"', "must be a colour"),
    "a script in the menu": ("bibsite.toml", '[site]\nmenu = [{title = "x", url = "javascript:x"}]', "`url` must be"),
}


@pytest.mark.parametrize(("name", "content", "message"), REFUSALS.values(), ids=list(REFUSALS))
def test_what_is_broken_is_named_with_its_line(tmp_path, name, content, message):
    with pytest.raises(Refusal) as refusal:
        lab.built(tmp_path, ONE | {name: content})
    (line,) = refusal.value.lines
    assert re.search(message, line), line


def test_reading_the_theme_does_not_import_jinja(tmp_path):
    code = (
        "import sys; from bibsite import config, render; render.theme(config.load()); sys.exit('jinja2' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 0


def test_the_manual_names_every_template_and_block():
    manual = (REPOSITORY / "docs/templates.md").read_text(encoding="utf-8")
    for template in TEMPLATES.glob("*.html"):
        row = re.findall(rf"(?m)^\| `{template.name}` \|.*", manual)[0]
        own = set(re.findall(r"{%-? block (\w+)", template.read_text(encoding="utf-8")))
        inherited = set(re.findall(r"{% block (\w+)", (TEMPLATES / "base.html").read_text(encoding="utf-8")))
        assert set(re.findall(r"`(\w+)`", row.split("|")[3])) == (own if template.stem == "base" else own - inherited)


def test_templates_that_were_prepared_elsewhere_are_not_compiled_again(tmp_path, monkeypatch):
    settings = config.load(folder=tmp_path)
    frame, theme = pages.frame(Bibliography(works=(), persons=()), settings), render.theme(settings)
    compiled = dict(render.prepare(frame, theme))
    monkeypatch.setattr(render, "_COMPILED", {})
    monkeypatch.delattr("jinja2.Environment.compile")
    render.adopt(compiled)
    [[(_, html)]] = render.renderer(frame, theme)([pages.NotFound("404.html")])
    assert html.startswith(b"<!doctype html>")
