"""Jinja, less the conveniences that the tables do without, which are most of a drawing's cost.

No function is given the context, and a dot reads only an attribute: a dictionary needs brackets.
"""

import operator
from collections.abc import Callable
from functools import cache, partial
from gettext import NullTranslations
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Macro
from markupsafe import Markup, escape

as_markup: Callable[[str], Markup] = partial(str.__new__, Markup)


def printed(value: Any) -> str:
    """As `escape`, without copying what is already safe."""
    kind = type(value)
    return value if kind is Markup else str(value) if kind is int else escape(value)


def direct(macro: Macro) -> Callable[..., str]:
    """A call that gives every argument in order needs none of Jinja's matching."""
    body, count = macro._func, len(macro.arguments)

    def call(*given: Any, **named: Any) -> str:
        return macro(*given, **named) if named or len(given) != count else as_markup(body(*given))

    return macro if macro.caller or macro.catch_kwargs or macro.catch_varargs else call


class LeanGenerator(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        self.write("environment.call_plainly(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:  # noqa: N802
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("environment.direct(")
        super().macro_def(macro_ref, frame)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.printed(")


class LeanEnvironment(jinja2.Environment):
    """Always escapes, and always translates in the new style."""

    code_generator_class = LeanGenerator
    call_plainly: Any = operator.call
    direct = staticmethod(direct)
    printed = staticmethod(printed)

    def __init__(self, translations: NullTranslations, **options: Any) -> None:
        super().__init__(autoescape=True, **options)
        translated = cache(translations.gettext)

        def gettext(message: str, /, **values: Any) -> Markup:
            return filled(translated(message), values)

        def pgettext(context: str, message: str, /, **values: Any) -> Markup:
            return filled(translations.pgettext(context, message), values)

        def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> Markup:
            return filled(translations.ngettext(singular, plural, count), {"num": count, **values})

        self.globals.update(_=gettext, pgettext=pgettext, ngettext=ngettext)


def filled(message: str, values: dict[str, Any]) -> Markup:
    safe = {name: v if type(v) in (Markup, int, float) else escape(v) for name, v in values.items()}
    return as_markup(message % safe)
