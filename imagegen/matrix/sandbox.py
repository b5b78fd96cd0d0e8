"""Jinja for the user's templates and tags: sandboxed, bounded, and strict about undefined names."""

import re
import shlex
from collections.abc import Mapping
from functools import cache
from typing import Any

import jinja2
import jinja2.meta
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from imagegen.document import Node
from imagegen.errors import did_you_mean
from imagegen.files import MAX_FILE_BYTES
from imagegen.table.versions import numbers

MAX_RANGE_STEPS = 100_000
"""For one rendering, in all its loops together."""
_MAX_EXPONENT = 64


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("*", "**"))

    def __init__(self, loader: jinja2.BaseLoader | None = None) -> None:
        super().__init__(
            loader=loader,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._steps = 0
        self.filters |= {"shell": _shell_word, "quote": dockerfile_word, "minor": _minor}
        self.globals["range"] = self._range
        # Rendering is repeatable.
        del self.filters["random"], self.globals["lipsum"]

    def _range(self, *bounds: int) -> range:
        steps = range(*bounds)
        self._steps += len(steps)
        if self._steps > MAX_RANGE_STEPS:
            raise OverflowError(f"its loops are past the limit of {MAX_RANGE_STEPS:,} steps")
        return steps

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        size, other = (abs(side) if isinstance(side, int | float) else len(side) for side in (left, right))
        if size * other > MAX_FILE_BYTES or (operator == "**" and other > _MAX_EXPONENT):
            raise OverflowError(f"the result of {operator} is too large")
        return super().call_binop(context, operator, left, right)

    def run(self, template: jinja2.Template, names: Mapping[str, Any]) -> str:
        self._steps, size, parts = 0, 0, []
        for part in template.generate(names):
            parts.append(part)
            if (size := size + len(part)) > MAX_FILE_BYTES:
                raise OverflowError(f"its output is past the limit of {MAX_FILE_BYTES // 2**20} MiB")
        return "".join(parts)


def _shell_word(value: object) -> str:
    return shlex.quote(str(value))


def _minor(version: object, separator: str = ".") -> str:
    """12.8.1 gives 12.8, or 12-8 as in NVIDIA's package names."""
    return separator.join(map(str, numbers(str(version))[:2]))


def dockerfile_word(value: object) -> str:
    """For ENV, ARG and LABEL, where Docker would expand a `$`."""
    return '"{}"'.format(re.sub(r'[\\"$]', r"\\\g<0>", str(value)))


def cause_of(error: Exception, names: Mapping[str, Any]) -> str:
    if isinstance(error, RecursionError):
        return "it extends or includes itself; the bundled templates are under imagegen/"
    if isinstance(error, jinja2.TemplateNotFound):
        return f"there is no template {error.name!r}"
    cause = (error.message if isinstance(error, jinja2.TemplateError) else str(error)) or type(error).__name__
    undefined = re.match(r"'(\w+)' is undefined", cause)
    return cause + (did_you_mean(undefined[1], names) if undefined else "")


@cache
def _compiled(text: str, mark: str, has_comments: bool) -> tuple[Sandbox, jinja2.Template]:
    sandbox = Sandbox()
    if not has_comments:
        # A shell's ${#name} starts none.
        sandbox.comment_start_string = "\0{#"
    if mark:
        # Whoever asks for marks does the quoting.
        sandbox.finalize = lambda value: mark + str(value).replace(mark, "") + mark
        sandbox.filters["shell"] = str
    return sandbox, sandbox.from_string(_as_jinja(text))


def _as_jinja(text: str) -> str:
    """GitHub's spelling means the same, as in ${{ matrix.cuda }}."""
    return text.replace("${{", "{{")


def fill_text(node: Node, text: str, names: Mapping[str, Any], mark: str, has_comments: bool) -> str:
    """`text` is the node's. Each value in the result stands between two of `mark`."""
    try:
        sandbox, template = _compiled(text, mark, has_comments)
        return sandbox.run(template, names)
    except Exception as error:  # A template can raise whatever its expressions can.
        raise node.error(f"in {node.script().strip()!r}: {cause_of(error, names)}") from error


@cache
def _names_in(text: str) -> frozenset[str]:
    try:
        return frozenset(jinja2.meta.find_undeclared_variables(Sandbox().parse(_as_jinja(text))))
    except (jinja2.TemplateError, RecursionError):
        return frozenset()


def names_in(node: Node) -> set[str]:
    """None of a broken template, whose fault shows when it is filled."""
    return set(_names_in(node.text()))
