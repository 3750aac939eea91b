"""Our compiler must draw what Jinja's own does, and above all escape what it does."""

import jinja2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from witchtable.web.drawing.compiling import Compiler

SOURCE = """
{% macro tag(text, kind="b", class=none) %}
<{{ kind }} class="{{ class if class }}">{{ text }}{% endmacro %}
{% macro box(title="") %}{{ title }}[{{ caller(value) if caller is defined }}]{% endmacro %}
{% macro rest(first) %}{{ first }}{{ varargs }}{{ kwargs }}{% endmacro %}
{% macro unsaid(text) %}{{ text is defined }}{% endmacro %}
{{ value }} {{ value if value }} {{ (value if not value) is defined }} {{ value if value else 0 }}
{{ tag(value) }} {{ tag(value, class=value) }} {{ tag(*[value, "i"]) }} {{ tag(**{"text": value}) }}
{{ tag(tag(value)) }} {{ tag(value) ~ value }} {{ [tag(value), value]|join }} {{ unsaid() }}
{% call(inner) box(value) %}{{ inner }}{% endcall %} {{ box() }}
{{ rest(value, value, last=value) }}
{% set kept %}{{ value }}{% endset %}{{ kept }} {% filter upper %}{{ value }}{% endfilter %}
{% for each in (value, value) %}{{ tag(each, loop.index) }}{% endfor %}
"""


class Typed(str):
    """Text of a class of its own, which is no safer for that."""


def template(source, compiler=Compiler):
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.code_generator_class = compiler
    return environment.from_string(source)


OURS, JINJAS = template(SOURCE), template(SOURCE, jinja2.compiler.CodeGenerator)
TEXT = st.text("<>&'\" aé;#")


@settings(derandomize=True)
@given(TEXT | TEXT.map(Markup) | TEXT.map(Typed) | st.tuples(TEXT) | st.integers() | st.none())
def test_any_value_is_drawn_as_jinja_would_draw_it(value):
    assert OURS.render(value=value) == JINJAS.render(value=value)


@pytest.mark.parametrize("call", ["one(1, 2)", "one(1, other=2)", "one()", "unknown", "calling()"])
def test_a_mistake_in_a_template_is_still_an_error(call):
    macros = (
        "{% macro one(a) %}{{ a }}{% endmacro %}{% macro calling() %}{{ caller() }}{% endmacro %}"
    )
    with pytest.raises((TypeError, jinja2.UndefinedError)):
        template(macros + "{{ " + call + " }}").render()
