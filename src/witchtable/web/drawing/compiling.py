"""Compiling templates into quicker Python than Jinja's own, which draws exactly the same.

Jinja spends most of a page's time on wrapping each value and each call, for features that our
templates do not use: functions that ask for the context, and escaping that is switched off.
"""

from collections.abc import Callable
from typing import Any

from jinja2 import Environment, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Macro
from jinja2.utils import missing
from markupsafe import Markup, escape

NOTHING = Undefined()
"""What an `if` with no `else` gives."""

_markup = str.__new__  # Markup's own constructor first asks what it has been given


class Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import NOTHING, as_html as escape, quick_macro as Macro")

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        if node.expr2:
            super().visit_CondExpr(node, frame)
        else:
            self._write_around("(", node.expr1, " if ", frame.soft())
            self._write_around("", node.test, " else NOTHING)", frame.soft())

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self._write_around("", node.node, "(", frame)
        for given in node.args:
            self._write_around("", given, ", ", frame)
        if node.dyn_args:
            self._write_around("*", node.dyn_args, ", ", frame)
        for named in node.kwargs:  # whose name may be a keyword of Python's, such as `class`
            self._write_around(f"**{{{named.key!r}: ", named.value, "}, ", frame)
        if node.dyn_kwargs:
            self._write_around("**", node.dyn_kwargs, ", ", frame)
        self.write("caller=caller)" if forward_caller else ")")

    def _write_around(self, before: str, node: nodes.Node, after: str, frame: Frame) -> None:
        self.write(before)
        self.visit(node, frame)
        self.write(after)


def as_html(value: object) -> str:
    """The text that `escape` gives, which needs no marking as it goes straight into a page."""
    if type(value) is Markup:
        return value
    if type(value) is str:
        text = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace("'", "&#39;").replace('"', "&#34;")
    if value is NOTHING:
        return ""
    return str(value) if type(value) is int else escape(value)


def quick_macro(environment: Environment, draw: Callable[..., str], *rest: Any) -> Any:
    """A macro as a plain function. `draw` takes every argument in order, and then any caller."""
    macro = Macro(environment, draw, *rest)
    if macro.catch_kwargs or macro.catch_varargs or macro.explicit_caller:
        return macro
    unsaid = [(name, missing) for name in macro.arguments] + [("caller", NOTHING)] * macro.caller
    count = len(unsaid)

    def call(*given: object, **named: object) -> str:
        if len(given) < count:
            given += tuple([named.pop(*each) for each in unsaid[len(given) :]])
        return _markup(Markup, draw(*given, **named))

    return call
