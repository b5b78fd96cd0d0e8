"""make's variables, and the expansion of text that names them."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from imagegen.inputs.workflows.runner.make.words import FUNCTIONS, JUDGING
from imagegen.machine.values import Status, derived_from, is_known, known_pieces
from imagegen.shell.budget import Budget
from imagegen.shell.interface import Shell
from imagegen.shell.makefile import outside_brackets
from imagegen.shell.programs import opaque
from imagegen.shell.route import Route
from imagegen.shell.run.fields import matching_paths
from imagegen.shell.signals import GiveUp, Unmodelled

MAX_SHELL_COMMANDS = 300
"""For a `$(shell …)`, or a line that builds nothing. Many go through all sources, which no build needs."""

_CALL = re.compile(r"([a-z-]+)\s+(.*)", re.DOTALL)


class Variable(NamedTuple):
    text: str
    is_expanded: bool = True
    origin: str = "file"


def run_briefly(shell: Shell, argv: Sequence[str]) -> Status:
    """Along one route: each further one would start the whole step again."""
    budget, route = shell.budget, shell.route
    shell.budget, shell.route = Budget(budget, MAX_SHELL_COMMANDS), Route(coarse=True)
    try:
        return shell.launch(argv)
    except GiveUp:
        shell.budget = budget
        return opaque.run(shell, ["sh"], "the output of a long command in a Makefile")
    finally:
        shell.budget, shell.route = budget, route


@lru_cache(maxsize=4096)
def split(text: str, most: int = 99) -> Sequence[str]:
    """Arguments, of which the last keeps its commas."""
    commas = list(outside_brackets(text, ","))[: most - 1]
    return [text[start + 1 : end] for start, end in zip([-1, *commas], [*commas, len(text)], strict=True)]


class Variables:
    def __init__(self, shell: Shell, evaluate: Callable[[str], None]) -> None:
        self._shell = shell
        self._evaluate = evaluate
        environment = shell.process.environment().unwatched()
        self.all = ChainMap({name: Variable(text, True, "environment") for name, text in environment.items()})
        self.exported = set(environment)
        self.exports_all = False

    def _read(self, name: str) -> Variable | None:
        self._shell.process.read.add(name)
        return self.all.get(name)

    def passed_on(self, *, exports_all: bool) -> list[str]:
        """As NAME=VALUE, what a recipe gets over make's own environment."""
        names = [
            name
            for name in (self.all if exports_all or self.exports_all else self.exported)
            if re.fullmatch(r"[A-Za-z_]\w*", name)
            and self.all.get(name, Variable("")).origin != "environment"
        ]
        return [f"{name}={self.value(name)}" for name in names]

    def value(self, name: str) -> str:
        if not is_known(name):
            return derived_from(name)
        variable = self._read(name) or Variable("")
        return variable.text if variable.is_expanded else self.expand(variable.text)

    def assign(self, name: str, operator: str, text: str, *, overrides: bool = False) -> None:
        old = self._read(name)
        if old and (operator == "?=" or (old.origin == "command line" and not overrides)):
            return
        if operator == "+=" and old:
            added = self.expand(text) if old.is_expanded else text
            self.all[name] = Variable(
                self._shell.budget.sized(f"{old.text} {added}" if old.text else added), old.is_expanded
            )
        elif operator == "!=":
            self.all[name] = Variable(self._output(self.expand(text)))
        else:
            self.all[name] = Variable(self.expand(text)) if operator[0] == ":" else Variable(text, False)

    @contextmanager
    def local(self, values: Mapping[str, str]) -> Iterator[None]:
        self.all.maps.insert(0, {name: Variable(text, True, "automatic") for name, text in values.items()})
        try:
            yield
        finally:
            self.all.maps.pop(0)

    def expand(self, text: str) -> str:
        if "$" not in text:
            return text
        budget, pieces = self._shell.budget, list(_pieces(text))
        budget.spend(len(pieces) // 2)
        pieces[1::2] = ["$" if inner == "$" else self._reference(inner) for inner in pieces[1::2]]
        return budget.sized("".join(pieces))

    def _reference(self, text: str) -> str:
        if call := _CALL.fullmatch(text):
            return self._call(call[1], call[2])
        name, colon, change = self.expand(text).partition(":")
        old, equals, new = change.partition("=")
        if not (colon and equals):
            return self.value(name + colon + change)
        percent = "" if "%" in old else "%"
        return FUNCTIONS["patsubst"][1](percent + old, percent + new, self.value(name))

    def _call(self, name: str, text: str) -> str:
        if name in FUNCTIONS:
            count, function = FUNCTIONS[name]
            arguments = list(map(self.expand, split(text, count)))
            if name in JUDGING and not is_known(*arguments):
                return derived_from(*arguments)
            try:
                return function(*arguments)
            except (TypeError, ValueError) as error:
                raise Unmodelled(f"a call of `{name}` that make refuses") from error
        match name, split(text, 3 if name in ("if", "foreach") else 99):
            case "if", [test, then, *otherwise]:
                if (answer := self.expand(test).strip()) and not any(known_pieces(answer)):
                    return derived_from(answer)
                return self.expand(then if answer else "".join(otherwise))
            case "or", choices:
                return next(filter(None, (self.expand(choice).strip() for choice in choices)), "")
            case "and", choices:
                values = [self.expand(choice).strip() for choice in choices]
                return values[-1] if all(values) else ""
            case "foreach", [variable, words, body]:
                return " ".join(
                    self._within({variable.strip(): word}, body) for word in self.expand(words).split()
                )
            case "call", given:
                called, *arguments = map(self.expand, given)
                numbered = dict(enumerate([called, *arguments, *[""] * 9]))
                return self._within(
                    {str(key): value for key, value in numbered.items()}, f"$({called.strip()})"
                )
        return self._call_with_one(name, self.expand(text))

    def _within(self, values: Mapping[str, str], text: str) -> str:
        with self.local(values):
            return self.expand(text)

    def _call_with_one(self, name: str, text: str) -> str:
        shell = self._shell
        match name:
            case "shell":
                return self._output(text)
            case "eval":
                self._evaluate(text)
                return ""
            case "wildcard":
                directory = shell.process.directory
                return " ".join(
                    path for word in text.split() for path in matching_paths(word, shell.files, directory)
                )
            case "abspath" | "realpath":
                return " ".join(map(shell.path, text.split()))
            case "origin":
                return self.all.get(text, Variable("", True, "undefined")).origin
            case "value":
                return (self._read(text) or Variable("")).text
        raise Unmodelled(f"make's function `{name}`")

    def _output(self, command: str) -> str:
        shell, pipe = self._shell, self._shell.new_pipe()
        shell.subshell(lambda: run_briefly(shell, ["bash", "-c", command]), {1: pipe})
        return shell.close(pipe).rstrip("\n").replace("\n", " ")


@lru_cache(maxsize=4096)
def _pieces(text: str) -> Sequence[str]:
    """Plain text and what a reference holds, by turns."""
    pieces, position = [], 0
    while (start := text.find("$", position)) >= 0:
        is_bracketed = text[start + 1 : start + 2] in ("(", "{")
        end = _end_of_reference(text, start + 1) if is_bracketed else start + 2
        pieces += [text[position:start], text[start + 2 : end - 1] if is_bracketed else text[start + 1 : end]]
        position = end
    return [*pieces, text[position:]]


def _end_of_reference(text: str, start: int) -> int:
    depth, pair = 0, "()" if text[start] == "(" else "{}"
    for match in re.compile(f"[{pair}]").finditer(text, start):
        depth += 1 if match[0] == pair[0] else -1
        if not depth:
            return match.end()
    raise Unmodelled("a reference in the Makefile that is not closed")
