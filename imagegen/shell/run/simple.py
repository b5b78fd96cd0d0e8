"""Simple commands: assignments, function calls, builtins and programs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext

from imagegen.machine.values import Status
from imagegen.shell.interface import Shell
from imagegen.shell.run import builtins, redirects
from imagegen.shell.run.expansion import Expander
from imagegen.shell.run.fields import brace_expansions, limit_arguments
from imagegen.shell.signals import Return
from imagegen.shell.state import Function, Value
from imagegen.shell.syntax import tree

_KEYED_ELEMENT = re.compile(r"\[(.*?)\]=(.*)", re.DOTALL)
_AS_IT_IS = nullcontext()


def run(shell: Shell, node: tree.Simple) -> Status:
    place = shell.place = shell.locate(node.offset)
    expander = Expander(shell)
    argv: list[str] = []
    declared_arrays = []
    for word in node.words:
        if isinstance(word, tree.Word):
            expander.add_fields(argv, word)
        elif isinstance(word.value, list) or word.append or word.subscript:
            argv.append(word.name)
            declared_arrays.append(word)
        else:
            values = brace_expansions(word.value) if shell.process.bash else [word.value]
            argv += [f"{word.name}={expander.text(value)}" for value in values]
    limit_arguments(argv)
    shell.place = place
    if argv == ["exec"]:
        redirects.apply(shell, node.redirects)
        return 0
    with redirects.applied(shell, node.redirects) if node.redirects else _AS_IT_IS:
        if not argv:
            for assignment in node.assignments:
                _assign(shell, expander, assignment)
            return shell.process.status if expander.substituted else 0
        with _temporarily(shell, expander, node.assignments) if node.assignments else _AS_IT_IS:
            function = shell.process.functions.get(argv[0])
            status = _call(shell, function, argv) if function else builtins.run(shell, argv)
    for assignment in declared_arrays:
        _assign(shell, expander, assignment)
    return status


def _assign(shell: Shell, expander: Expander, assignment: tree.Assignment) -> None:
    name = assignment.name
    if isinstance(assignment.value, list):
        elements = dict(shell.process.elements(name)) if assignment.append else {}
        for word in assignment.value:
            first = word.parts[0]
            keyed = isinstance(first, tree.Literal) and not first.quoted and first.text.startswith("[")
            if keyed and (element := _KEYED_ELEMENT.fullmatch(expander.text(word))):
                elements[element[1]] = element[2]
            else:
                start = max((int(key) + 1 for key in elements if key.isdecimal()), default=0)
                elements.update((str(i), item) for i, item in enumerate(expander.fields([word]), start))
        shell.budget.reserve(sum(len(item) + 64 for item in elements.values()))
        shell.process.variables[name] = elements
        return
    text = expander.text(assignment.value)
    if assignment.subscript:
        key, old = expander.key(name, assignment.subscript), shell.process.elements(name)
        prefix = old.get(key, "") if assignment.append else ""
        shell.process.variables[name] = {**old, key: prefix + text}
    else:
        prefix = (shell.process.value(name) or "") if assignment.append else ""
        shell.process.assign(name, shell.budget.sized(prefix + text))


@contextmanager
def _temporarily(shell: Shell, expander: Expander, assignments: Sequence[tree.Assignment]) -> Iterator[None]:
    before: Mapping[str, Value | None] = {a.name: shell.process.variables.get(a.name) for a in assignments}
    private = before.keys() - shell.process.exported
    for assignment in assignments:
        _assign(shell, expander, assignment)
    shell.process.exported |= private
    try:
        yield
    finally:
        shell.process.restore(before)
        shell.process.exported -= private


def _call(shell: Shell, function: Function, argv: Sequence[str]) -> Status:
    arguments, shell.process.arguments = shell.process.arguments, tuple(argv[1:])
    shadowed, shell.process.shadowed = shell.process.shadowed, (*shell.process.shadowed, {})
    try:
        with shell.located(function.locate):
            return shell.run(function.body)
    except Return as flow:
        return flow.status
    finally:
        if len(shell.process.shadowed) > len(shadowed):
            shell.process.restore(shell.process.shadowed[len(shadowed)])
        shell.process.shadowed, shell.process.arguments = shadowed, arguments
