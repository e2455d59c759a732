import jinja2
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from bibsite.render.jinja import Environment

SOURCE = """
{% macro inner(x) %}<i>{{ x }}{{ caller() if caller else "" }}</i>{% endmacro %}
{% set kept %}{{ value }}{% endset %}
{{ value }} {{ value|e }} {{ value|e|e }} {{ value ~ safe }} {{ safe }} {{ [value, 1] }} {{ kept }} {{ inner(value) }}
{% call inner(safe) %}{{ value }}{% endcall %} {% filter trim %}{{ value }}{% endfilter %}
{% block part %}{{ value }}{% endblock %} {{ self.part() }} {% autoescape false %}{{ value }}{% endautoescape %}
"""
OURS, STOCK = (kind(autoescape=True).from_string(SOURCE) for kind in (Environment, jinja2.Environment))


@given(st.text("<>&\"' aé"))
def test_it_escapes_just_as_jinja_does(value):
    assert OURS.render(value=value, safe=Markup("<b>")) == STOCK.render(value=value, safe=Markup("<b>"))
