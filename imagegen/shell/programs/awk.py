"""awk's one-liners: patterns, fields, comparisons, a few string functions, print and printf."""

import re
from collections.abc import Callable, Sequence

from imagegen.comparisons import COMPARISONS
from imagegen.shell.budget import Budget
from imagegen.shell.interface import Program, Shell
from imagegen.shell.patterns import posix
from imagegen.shell.programs.arguments import Arguments, integer, known_input, lines_of, require_known
from imagegen.shell.programs.printing import formatted
from imagegen.shell.signals import Unmodelled
from imagegen.shell.syntax import escapes

_TOKEN = re.compile(
    r'[ \t]*("(?:\\.|[^"\\])*"|/(?:\\.|[^/\\])+/|[A-Za-z_]\w*|[\d.]+|[=!<>]=|\+\+|--|!~|&&|\|\||\S|\n)'
)
_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)\s*")
_FUNCTIONS: dict[str, Callable[..., str]] = {
    "tolower": str.lower,
    "toupper": str.upper,
    "length": lambda text: str(len(text)),
    "substr": lambda text, start, size="999999": text[max(integer(start) - 1, 0) :][: integer(size)],
}
_NOT_MODELLED = (
    "getline",
    "in",
    "FNR",
    "FILENAME",
    "for",
    "while",
    "do",
    "else",
    "delete",
    "nextfile",
    "function",
)
_Expression = Callable[[], str]


class _Constant(str):
    """A string that never compares as a number."""


class _Stop(Exception):
    def __init__(self, for_good: bool) -> None:
        self.for_good = for_good


def _is_true(value: str) -> bool:
    return bool(float(value) if _is_number(value) else value)


def _is_number(value: str) -> bool:
    return not isinstance(value, _Constant) and bool(_NUMBER.fullmatch(value))


def _unescaped(text: str) -> str:
    return escapes.unescape(text, escapes.FORMAT_BASH)[0]


class _Awk:
    """Compiles a program to closures over its own variables."""

    def __init__(self, program: str, variables: dict[str, str], budget: Budget) -> None:
        self.budget = budget
        self.tokens: list[str] = _TOKEN.findall(program)[::-1]
        self.variables = {"FS": " ", "OFS": " ", "ORS": "\n", "NR": "0", **variables}
        self.fields = [""]
        self.output = ""
        self.rules: dict[str, list[_Expression]] = {"BEGIN": [], "": [], "END": []}
        while self._skip_separators():
            phase = self.tokens.pop() if self._peek() in ("BEGIN", "END") else ""
            pattern = None if self._peek() == "{" else self._logic()
            action = self._statement() if self._peek() == "{" else self._print("print", [])
            self.rules[phase].append(self._guarded(pattern, action) if pattern else action)

    def run(self, text: str) -> str:
        if self._apply("BEGIN"):
            for number, line in enumerate(lines_of(text), 1):
                self.fields = [line, *self._split(line)]
                self.variables.update(NR=str(number), NF=str(len(self.fields) - 1))
                if not self._apply(""):
                    break
        self._apply("END")
        return self.output

    def _apply(self, phase: str) -> bool:
        try:
            for rule in self.rules[phase]:
                rule()
        except _Stop as stop:
            return not stop.for_good
        return True

    def _split(self, line: str) -> list[str]:
        separator = self.variables["FS"]
        if separator == " " or not line:
            return line.split()
        if len(separator) == 1:
            return line.split(separator)
        edges = [
            0,
            *(edge for m in posix(separator, True).matches(line) if m[0] for edge in m.span()),
            len(line),
        ]
        return [line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]

    def _peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def _take(self, token: str, required: bool = False) -> bool:
        if self._peek() != token and required:
            raise Unmodelled
        return self._peek() == token and bool(self.tokens.pop())

    def _skip_separators(self) -> bool:
        while self._take(";") or self._take("\n"):
            pass
        return bool(self.tokens)

    def _guarded(
        self, condition: _Expression, then: _Expression, otherwise: _Expression = str
    ) -> _Expression:
        return lambda: then() if _is_true(condition()) else otherwise()

    def _statement(self) -> _Expression:
        word = self.tokens.pop() if self.tokens else ""
        if word == "{":
            statements = []
            while self._skip_separators() and not self._take("}"):
                statements.append(self._statement())
            return lambda: "".join(statement() for statement in statements)
        if word == "if":
            condition, then = self._primary(), self._statement()
            self._skip_separators()
            return self._guarded(condition, then, self._statement() if self._take("else") else str)
        if word in ("print", "printf"):
            enclosed = word == "printf" and self._take("(")
            statement = self._print(word, self._list(self._concatenation))
            self._take(")", required=enclosed)
        elif word in ("exit", "next"):
            statement = lambda: self._stop(word == "exit")  # noqa: E731
        else:
            self.tokens.append(word)
            statement = self._logic()
        if self._peek() not in (";", "}", "\n"):
            raise Unmodelled
        return statement

    def _stop(self, for_good: bool) -> str:
        raise _Stop(for_good)

    def _assign(self, name: str, value: str) -> str:
        """A field goes by its number."""
        if name == "0":
            self.fields = [self.budget.sized(value), *self._split(value)]
        elif name == "NF" or name.isdecimal():
            count = integer(value) if name == "NF" else max(int(name), len(self.fields) - 1)
            if not 0 <= count <= len(self.fields) + 99:
                raise Unmodelled
            fields = [*self.fields[1:], *[""] * count][:count]
            fields = [value if str(number) == name else each for number, each in enumerate(fields, 1)]
            self.fields = [self.budget.sized(self.variables["OFS"].join(fields)), *fields]
        else:
            self.variables[name] = self.budget.sized(value)
        self.variables["NF"] = str(len(self.fields) - 1)
        return value

    def _value(self, name: str) -> str:
        return "".join(self.fields[int(name) :][:1]) if name.isdecimal() else self.variables.get(name, "")

    def _place(self, name: _Expression, may_change: bool) -> _Expression:
        """A variable or a field, with what is done to it."""
        if may_change and self._take("="):
            value = self._logic()
            return lambda: self._assign(name(), value())
        if may_change and self._peek() in ("++", "--"):
            step = int(self.tokens.pop()[0] + "1")
            return lambda: str(
                int(self._assign(name(), str(integer(self._value(name()) or "0") + step))) - step
            )
        return lambda: self._value(name())

    def _name(self, token: str) -> _Expression:
        if token != "$":
            return lambda: token
        number = self._primary(may_change=False)
        return lambda: str(abs(integer(number())))

    def _substitution(self, is_global: bool) -> _Expression:
        literal = self.tokens.pop() if self.tokens else ""
        if len(literal) < 3 or literal[0] not in '/"' or (literal[0] == '"' and "\\" in literal):
            raise Unmodelled
        pattern = posix(literal[1:-1], extended=True, escapes=True)
        self._take(",", required=True)
        replacement = self._logic()
        name = self._name(self.tokens.pop() if self._take(",") and self.tokens else "0")
        self._take(")", required=True)

        def substitute() -> str:
            text, new = self._value(name()), replacement()
            matches = pattern.matches(text)[: None if is_global else 1]
            if "\\" in new or not all(match[0] for match in matches[1:]):
                raise Unmodelled
            self.budget.reserve(len(matches) * len(new))
            for match in reversed(matches):
                text = text[: match.start()] + new.replace("&", match[0]) + text[match.end() :]
            if matches:
                self._assign(name(), text)
            return str(len(matches))

        return substitute

    def _list(self, read: Callable[[], _Expression]) -> list[_Expression]:
        items = [] if self._peek() in (";", "}", "\n", ")") else [read()]
        while self._take(","):
            items.append(read())
        return items

    def _print(self, word: str, items: list[_Expression]) -> _Expression:
        def emit() -> str:
            values = [item() for item in items] or [self.fields[0]]
            if word == "printf":
                self.output += formatted(values[0], values[1:])
            else:
                self.output += self.variables["OFS"].join(values) + self.variables["ORS"]
            self.budget.reserve(len(self.output))
            return ""

        return emit

    def _logic(self, symbol: str = "||") -> _Expression:
        terms: list[_Expression] = []
        while not terms or self._take(symbol):
            terms.append(self._logic("&&") if symbol == "||" else self._comparison())
        combine = any if symbol == "||" else all
        return terms[0] if len(terms) == 1 else lambda: str(int(combine(_is_true(term()) for term in terms)))

    def _comparison(self) -> _Expression:
        left = self._concatenation()
        if self._peek() in ("~", "!~"):
            wanted = self.tokens.pop() == "~"
            return self._matching(left, self.tokens.pop() if self.tokens else "", wanted)
        if self._peek() not in COMPARISONS:
            return left
        compare, right = COMPARISONS[self.tokens.pop()], self._concatenation()

        def evaluate() -> str:
            pair = left(), right()
            return str(int(compare(*map(float, pair)) if all(map(_is_number, pair)) else compare(*pair)))

        return evaluate

    def _matching(self, subject: _Expression, literal: str, wanted: bool = True) -> _Expression:
        if len(literal) < 3 or literal[0] != "/":
            raise Unmodelled
        pattern = posix(literal[1:-1], extended=True, escapes=True)
        return lambda: str(int(bool(pattern.matches(subject())) == wanted))

    def _concatenation(self) -> _Expression:
        terms = [self._sum()]
        while re.match(r'[\w"$(]', self._peek()):
            terms.append(self._sum())
        return terms[0] if len(terms) == 1 else lambda: _Constant("".join(term() for term in terms))

    def _sum(self) -> _Expression:
        terms = [(1, self._primary())]
        while self._peek() in ("+", "-"):
            terms.append((int(self.tokens.pop() + "1"), self._primary()))
        return (
            terms[0][1]
            if len(terms) == 1
            else lambda: str(sum(sign * integer(term()) for sign, term in terms))
        )

    def _primary(self, may_change: bool = True) -> _Expression:
        token = self.tokens.pop() if self.tokens else ""
        if token == "!":
            operand = self._primary()
            return lambda: str(int(not _is_true(operand())))
        if token in ("sub", "gsub") and self._take("(", required=True):
            return self._substitution(token == "gsub")
        if token == "(":
            inner = self._logic()
            self._take(")", required=True)
            return inner
        if token in _FUNCTIONS and self._take("(", required=True):
            operands = self._list(self._logic)
            self._take(")", required=True)
            if len(operands) not in ((2, 3) if token == "substr" else (1,)):
                raise Unmodelled
            return lambda: _FUNCTIONS[token](*(operand() for operand in operands))
        if token == "$" or (token.isidentifier() and self._peek() != "(" and token not in _NOT_MODELLED):
            return self._place(self._name(token), may_change)
        if _NUMBER.fullmatch(token) or (len(token) > 1 and token[0] == '"'):
            return lambda: _Constant(_unescaped(token[1:-1])) if token[0] == '"' else token
        return self._matching(lambda: self.fields[0], token)


def _awk(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "F:v:", permute=False)
    require_known(*argv)
    if not arguments.operands:
        raise Unmodelled
    settings = [*arguments.all("v"), *(f"FS={separator}" for separator in arguments.all("F"))]
    awk = _Awk(
        arguments.operands[0],
        {s.partition("=")[0]: _unescaped(s.partition("=")[2]) for s in settings},
        shell.budget,
    )
    if "RS" in awk.variables or "RS" in re.findall(r"\w+", arguments.operands[0]):
        raise Unmodelled
    shell.write(awk.run(known_input(shell, arguments.operands[1:])))
    return 0


PROGRAMS: dict[str, Program] = dict.fromkeys(("awk", "mawk", "gawk"), _awk)
