"""Jinja, with short cuts through the wrappers that take over half of a drawing's time.

Templates behave as Jinja's manual says, except that a function cannot ask for the context.
"""

import operator
from functools import cache, lru_cache
from gettext import NullTranslations
from types import CodeType
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Macro
from markupsafe import Markup, escape

# As `Markup(text)`, without asking the text whether it has a form in HTML.
as_markup = str.__new__


# Numbers and words, most of which come round again.
escaped = lru_cache(maxsize=4096, typed=True)(escape)


class LeanMacro(Macro):
    def __init__(self, *details: Any) -> None:
        super().__init__(*details)
        is_plain = not (self.catch_kwargs or self.catch_varargs or self.explicit_caller)
        self.plain_count = len(self.arguments) if is_plain and not self.caller else None
        self.takes_a_block = is_plain and self.caller

    def __call__(self, *arguments: Any, **named: Any) -> str:
        if len(arguments) == self.plain_count and not named:
            return as_markup(Markup, self._func(*arguments))
        if self.takes_a_block and len(arguments) == len(self.arguments) and [*named] == ["caller"]:
            return as_markup(Markup, self._func(*arguments, named["caller"]))
        return super().__call__(*arguments, **named)


class LeanGenerator(CodeGenerator):
    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("environment.")  # So the `Macro(…)` that follows is ours.
        super().macro_def(macro_ref, frame)

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        self.write("environment.call_plainly(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:  # noqa: N802
        self.write("(found if (found := getattr(owner := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing")
        self.write(f" else environment.getattr(owner, {node.attr!r}))")

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:  # noqa: N802
        """A dictionary that has the key needs none of Jinja's fallbacks."""
        if not (isinstance(node.node, nodes.Name) and isinstance(node.arg, nodes.Name)):
            super().visit_Getitem(node, frame)
            return
        owner, key = (frame.symbols.ref(name.name) for name in (node.node, node.arg))
        self.write(f"({owner}[{key}] if type({owner}) is dict and type({key}) is str")
        self.write(f" and {key} in {owner} else ")
        super().visit_Getitem(node, frame)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        last = node
        while isinstance(last, nodes.CondExpr):
            # With no `else`, Jinja would make an Undefined, only to print nothing.
            last.expr2 = last.expr2 or nodes.Const("")
            last = last.expr2
        self.write("(shown if type(shown := ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(") is Markup else environment.escaped(shown)")
        self.write(" if type(shown) in (str, int) else escape(shown))")


class LeanEnvironment(jinja2.Environment):
    """Always escapes, and always translates in the new style."""

    code_generator_class = LeanGenerator
    Macro = LeanMacro
    call_plainly: Any = operator.call
    escaped = staticmethod(escaped)

    def __init__(self, translations: NullTranslations, **options: Any) -> None:
        super().__init__(autoescape=True, **options)
        translated, counted = cache(translations.gettext), lru_cache(4096)(translations.ngettext)
        plain = cache(lambda message: filled(translated(message), {}))

        def gettext(message: str, /, **values: Any) -> Markup:
            return filled(translated(message), values) if values else plain(message)

        def pgettext(context: str, message: str, /, **values: Any) -> Markup:
            return filled(translations.pgettext(context, message), values)

        def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> Markup:
            return filled(counted(singular, plural, count), {"num": count, **values})

        self.globals.update(_=gettext, pgettext=pgettext, ngettext=ngettext)


class CompiledOnce(jinja2.BytecodeCache):
    """A template's code is the same in every language, and takes long to make."""

    def __init__(self) -> None:
        self.compiled: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self.compiled.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.compiled[bucket.key, bucket.checksum] = bucket.code


def filled(message: str, values: dict[str, Any]) -> Markup:
    for name, value in values.items():
        if type(value) not in (Markup, int, float):
            values[name] = escape(value)
    return as_markup(Markup, message % values)
