"""Jinja, less its provision for functions that take the context, which doubles a drawing's cost."""

import operator
from functools import cache
from gettext import NullTranslations
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape


def printed(value: Any) -> str:
    """As `escape`, without copying what is already safe."""
    kind = type(value)
    return value if kind is Markup else str(value) if kind is int else escape(value)


class LeanGenerator(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        self.write("environment.call_plainly(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.printed(")


class LeanEnvironment(jinja2.Environment):
    """Always escapes, and always translates in the new style."""

    code_generator_class = LeanGenerator
    call_plainly: Any = operator.call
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
    return Markup(message % safe)
