"""Jinja, with short cuts through the wrappers that take over half of a drawing's time.

Templates behave as Jinja's manual says, except that a function cannot ask for the context.
A template that sets `DOTS_ARE_ATTRIBUTES` is drawn faster. There, a dot never reads a key of a
dictionary, and an absent attribute is an error unless it is being tested, as by `is defined`.
"""

import keyword
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from gettext import NullTranslations
from types import CodeType
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro, missing
from markupsafe import Markup, escape

# As `Markup(text)`, without asking the text whether it has a form in HTML.
as_markup = str.__new__
# Numbers and words, most of which come round again.
escaped = lru_cache(maxsize=4096, typed=True)(escape)


def as_function(environment: Any, body: Any, name: str, arguments: Any, *flags: bool) -> Any:
    """Stands in for `Macro`, which a macro with a fixed list of arguments can do without."""
    takes_named, takes_more, takes_a_block, _escapes = flags
    if takes_named or takes_more or "caller" in arguments:
        return Macro(environment, body, name, arguments, *flags)
    code, no_block = body.__code__, [environment.undefined("No caller defined", name="caller")]
    # Jinja's code calls an argument `l_1_seat`, and a caller gives it as `seat`.
    names = dict(zip(code.co_varnames, [*arguments, *["caller"] * takes_a_block], strict=False))
    body.__code__ = code.replace(
        co_varnames=tuple(names.get(each, each) for each in code.co_varnames),
        co_cellvars=tuple(names.get(each, each) for each in code.co_cellvars),
    )
    body.__defaults__ = (*[missing] * len(arguments), *no_block * takes_a_block)
    body.__qualname__ = name or "caller"
    return body


def resolver(context: Context) -> Callable[[str], Any]:
    """Looks up a global name."""
    return defaultdict(lambda: missing, context.parent).__getitem__


class LeanGenerator(CodeGenerator):
    is_first_argument = False

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        names = (name.name for name in node.find_all(nodes.Name))
        self.dots_are_attributes = "DOTS_ARE_ATTRIBUTES" in names
        self.may_be_absent = {id(test.node) for test in node.find_all(nodes.Test)}
        # A block or a parent template looks names up in the context, which changes as it is drawn.
        self.stands_alone = not (node.find(nodes.Block) or node.find(nodes.Extends))
        super().visit_Template(node, frame)

    def write_commons(self) -> None:
        super().write_commons()
        self.writeline("Macro, as_markup, escaped, resolver = environment.short_cuts")
        if self.stands_alone:
            self.writeline("resolve = resolver(context)")

    def return_buffer_contents(self, frame: Frame, force_unescaped: bool = False) -> None:
        self.writeline(f"return as_markup(Markup, concat({frame.buffer}))")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        self.write("(")
        self.visit(node.node, frame)
        self.write(")(")
        self.is_first_argument = True
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.is_first_argument = False
        self.write(")")

    def write(self, x: str) -> None:
        """Jinja writes a comma before every argument, since its own calls begin with a function."""
        if self.is_first_argument:
            self.is_first_argument, x = False, x.removeprefix(", ")
        super().write(x)

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:  # noqa: N802
        is_plain = self.dots_are_attributes and id(node) not in self.may_be_absent
        if is_plain and not keyword.iskeyword(node.attr):
            self.write("(")
            self.visit(node.node, frame)
            self.write(f").{node.attr}")
            return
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
        self.write(f"({owner}[{key}] if type({owner}) is dict and type({key}) in (str, int)")
        self.write(f" and {key} in {owner} else ")
        super().visit_Getitem(node, frame)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        last = node
        while isinstance(last, nodes.CondExpr):
            # With no `else`, Jinja would make an Undefined, only to print nothing.
            last.expr2 = last.expr2 or nodes.Const("")
            last = last.expr2
        self.write("(" if is_harmless(node) else "(shown if type(shown := ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        if not is_harmless(node):
            self.write(") is Markup else escaped(shown)")
            self.write(" if type(shown) in (str, int) else escape(shown)")
        self.write(")")


def is_harmless(node: nodes.Expr | None) -> bool:
    """Whether it only chooses between fixed words, which escaping would leave as they are."""
    if isinstance(node, nodes.CondExpr):
        return is_harmless(node.expr1) and is_harmless(node.expr2)
    return isinstance(node, nodes.Const) and node.value == str(escape(node.value))


class LeanEnvironment(jinja2.Environment):
    """Always escapes, and always translates in the new style."""

    code_generator_class = LeanGenerator
    short_cuts = (as_function, as_markup, escaped, resolver)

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
