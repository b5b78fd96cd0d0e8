"""Docker's own expansion of ARG and ENV values, which knows quotes and `${…}` but no commands."""

import re
from collections.abc import Mapping

from imagegen.machine.values import derived_from, known_pieces, to_text
from imagegen.shell.budget import MAX_STRING_BYTES, Budget
from imagegen.shell.run import parameters
from imagegen.shell.signals import GiveUp

_SPECIAL = re.compile(r"""[$\\`"']""")
_NAME = re.compile(r"\w+", re.ASCII)
_BRACED_NAME = re.compile(r"\w+|[@*#?$!-]", re.ASCII)
_OPERATOR = re.compile(r":?[-+?]|##?|%%?|//?")


class ExpansionError(Exception):
    pass


def expand(word: str, variables: Mapping[str, str], budget: Budget, escape: str, keep_quotes: bool) -> str:
    if not _SPECIAL.search(word):
        return budget.sized(word)
    try:
        return budget.sized(_Reader(word, variables, escape, keep_quotes).until(""))
    except RecursionError:
        raise GiveUp("a value is nested too deeply") from None


class _Reader:
    def __init__(self, word: str, variables: Mapping[str, str], escape: str, keep_quotes: bool) -> None:
        self.word = word
        self.variables = variables
        self.escape = escape
        self.keep_quotes = keep_quotes
        self.position = 0

    def _next(self) -> str:
        self.position += 1
        return self.word[self.position - 1 : self.position]

    def _peek(self) -> str:
        return self.word[self.position : self.position + 1]

    def until(self, ends: str, is_pattern: bool = False) -> str:
        result, quoted = "", ends == '"'
        while (character := self._next()) and character not in ends:
            if character == "$":
                result += self._variable()
            elif character == self.escape and self._peek():
                keeps = is_pattern or (
                    (quoted or self.keep_quotes) and self._peek() not in f'"${self.escape}'
                )
                result += character + self._next() if keeps else self._next()
            elif character == "'" and not (quoted or self.keep_quotes):
                text, closed, _ = self.word[self.position :].partition("'")
                self.position += len(text) + 1
                result += text if closed else self._unclosed("'")
            elif character == '"' and not self.keep_quotes:
                result += self.until('"')
            else:
                result += character
            if len(result) > MAX_STRING_BYTES:
                raise GiveUp(f"a value grows past {MAX_STRING_BYTES // 2**20} MiB")
        return result if character or not ends else self._unclosed(ends[-1])

    def _unclosed(self, end: str) -> str:
        raise ExpansionError(f"`{to_text(self.word[:80])}` lacks a closing {end}")

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.word, self.position)
        self.position = match.end() if match else self.position
        return match[0] if match else ""

    def _variable(self) -> str:
        if self._peek() != "{":
            return self.variables.get(name, "") if (name := self._take(_NAME)) else "$"
        self._next()
        name, operator = self._take(_BRACED_NAME), self._take(_OPERATOR)
        value = self.variables.get(name, "")
        if not name or (not operator and self._next() != "}"):
            raise ExpansionError(f"Docker cannot expand `{to_text(self.word[:80])}`")
        if not operator:
            return value
        if operator[0] in "#%":
            return parameters.trimmed(value, operator, self.until("}", is_pattern=True))
        if operator[0] == "/":
            return parameters.replaced(value, operator, self.until("/", is_pattern=True), self.until("}"))
        operand = self.until("}")
        if value and not any(known_pieces(value)):
            return derived_from(value)
        present = bool(value) if operator[0] == ":" else name in self.variables
        if operator[-1] == "?" and not present:
            raise ExpansionError(f"{name}: {to_text(operand) or 'is not allowed to be unset'}")
        return operand if present == (operator[-1] == "+") else value
