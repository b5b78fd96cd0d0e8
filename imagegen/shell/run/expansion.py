"""Expanding words against a running shell."""

import re
from collections.abc import Iterable, Iterator

from imagegen.machine.values import PRESUMED, Field, Status, derived_from, is_known, known_pieces, unknown
from imagegen.shell.interface import Shell
from imagegen.shell.patterns import has_wildcard
from imagegen.shell.run import arithmetic, parameters
from imagegen.shell.run.fields import (
    Piece,
    Quoting,
    as_pattern,
    brace_expansions,
    limit_arguments,
    matching_paths,
    split,
)
from imagegen.shell.signals import BadExpansion, ShellError, Unmodelled
from imagegen.shell.state import DEFAULT_IFS
from imagegen.shell.syntax import tree
from imagegen.shell.syntax.escapes import single_quoted
from imagegen.shell.syntax.tree import Parameter, Word

_OPTION_LETTERS = {"errexit": "e", "nounset": "u", "xtrace": "x", "noglob": "f", "allexport": "a"}


class Expander:
    """Lives for one command, and gathers what that command's words did."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.substituted = False

    def fields(self, words: Iterable[Word]) -> list[str]:
        fields: list[str] = []
        for word in words:
            self.add_fields(fields, word)
        return fields

    def add_fields(self, fields: list[str], written: Word) -> None:
        place = self.shell.locate(written.offset)
        if (whole := written.constant) is not None or written.is_one_field:
            fields.append(field := Field(self.text(written) if whole is None else whole))
            field.place = place
            limit_arguments(fields)
            return
        for word in brace_expansions(written) if self.shell.process.bash else [written]:
            for text in self._arguments(word):
                fields.append(field := Field(text))
                field.place, field.is_match = place, isinstance(text, Field)
                limit_arguments(fields)

    def text(self, word: Word) -> str:
        if word.constant is not None:
            return word.constant
        return self.shell.budget.sized("".join([piece.text for piece in self.pieces(word)]))

    def pattern(self, word: Word) -> str:
        return as_pattern(self.pieces(word))

    def number(self, word: Word) -> int:
        return arithmetic.evaluate(self.text(word), self.shell.process)

    def key(self, name: str, subscript: Word) -> str:
        if name in self.shell.process.associative:
            return self.text(subscript)
        try:
            index = self.number(subscript)
        except Unmodelled as error:
            return unknown(error.reason or "an array's index")
        return str(index if index >= 0 else len(self.shell.process.elements(name)) + index)

    def _arguments(self, word: Word) -> Iterator[str]:
        pieces = list(self.pieces(word))
        process = self.shell.process
        for field in split(pieces, self._ifs()):
            text = self.shell.budget.sized("".join(piece.text for piece in field))
            if ("*" in text or "?" in text or "[" in text) and "noglob" not in process.options:
                pattern = as_pattern(field)
                if has_wildcard(pattern) and is_known(pattern):
                    matches = matching_paths(pattern, self.shell.machine.files, process.directory)
                    yield from map(Field, matches) if matches else self._unmatched(text)
                    continue
            yield text

    def _unmatched(self, text: str) -> list[str]:
        """Under nullglob a pattern goes away, but only where no file that is not known could match it."""
        shell = self.shell
        folder = shell.path(
            re.split(r"[*?[]", text)[0].rpartition("/")[0] or ("/" if text[0] == "/" else ".")
        )
        return [] if "nullglob" in shell.process.options and not shell.files.doubt_about(folder) else [text]

    def _ifs(self) -> str:
        ifs = self.shell.process.variables.get("IFS")
        return ifs if isinstance(ifs, str) and is_known(ifs) else DEFAULT_IFS

    def pieces(self, word: Word, bare: Quoting = Quoting.BARE) -> Iterator[Piece]:
        for part in word.parts:
            if isinstance(part, tree.ProcessSubstitution):
                yield Piece(self.shell.substitute_process(part), Quoting.QUOTED)
            elif isinstance(part, tree.Literal):
                text = part.text
                if part is word.parts[0] and not part.quoted and text.partition("/")[0] == "~":
                    text = (self.shell.process.home) + text[1:]
                yield Piece(text, Quoting.QUOTED if part.quoted else bare)
            else:
                for piece in self._expansion(part, Quoting.QUOTED if part.quoted else Quoting.EXPANDED):
                    self.shell.budget.sized(piece.text)
                    yield piece

    def _expansion(
        self, part: Parameter | tree.Substitution | tree.Arithmetic, quoting: Quoting
    ) -> Iterable[Piece]:
        if isinstance(part, tree.Substitution):
            self.substituted = True
            return [Piece(self.shell.capture(part.body).replace("\0", "").rstrip("\n"), quoting)]
        try:
            if isinstance(part, tree.Arithmetic):
                return [Piece(str(self.number(part.expression)), quoting)]
            return self._parameter(part, quoting)
        except Unmodelled as error:
            return [Piece(unknown(error.reason or "an expansion that the check does not model"), quoting)]

    def _parameter(self, part: Parameter, quoting: Quoting) -> list[Piece]:
        if part.is_a_variable and (value := self.shell.process.value(part.name)) is not None:
            return [Piece(value, quoting)]
        needs_bash = part.prefix == "!" or part.subscript or (part.operator or "-")[-1] not in "-=?+#%"
        if not part.name or ((needs_bash or part.operator.startswith("/")) and not self.shell.process.bash):
            raise BadExpansion("bad substitution" + (": this form of `${…}` needs bash" if part.name else ""))
        subscript = part.subscript.bare if part.subscript else None
        spread = part.name if part.name in ("@", "*") else subscript
        many = spread in ("@", "*")
        values = self._values(part, many)
        if part.operator and part.operator[-1] in "-=?+":
            if (pieces := self._fallback(part, values, quoting)) is not None:
                return pieces
        elif not values and not many and "nounset" in self.shell.process.options:
            if part.name.isdecimal() and not is_known(*self.shell.process.arguments):
                # An unknown word may have stood for several.
                return [Piece(derived_from(*self.shell.process.arguments), quoting)]
            raise ShellError(f"{part.name} is not set, under `set -u`")
        if part.prefix == "#":
            size = len(values) if many else len("".join(values))
            return [Piece(str(size) if is_known(*values) else derived_from(*values), quoting)]
        values = self._operated(part, values, many) if values or many else [""]
        if spread == "*" and quoting is Quoting.QUOTED:
            return [Piece(self._ifs()[:1].join(values), quoting)]
        return [piece for value in values for piece in (Piece(" ", Quoting.BOUNDARY), Piece(value, quoting))][
            1:
        ]

    def _values(self, part: Parameter, many: bool) -> list[str]:
        """No values at all means that the parameter is unset."""
        process = self.shell.process
        if part.subscript:
            elements = process.elements(part.name)
            if part.name == "PIPESTATUS":
                elements = {str(i): self._status(status) for i, status in enumerate(process.pipe_statuses)}
            if many:
                return list(elements if part.prefix == "!" else elements.values())
            key = self.key(part.name, part.subscript)
            if key not in elements and not is_known(key, *elements, *elements.values()):
                return [derived_from(key, *elements, *elements.values())]
            return [elements[key]] if key in elements else []
        if many:
            return list(process.arguments)
        value = self._scalar(part.name)
        if part.prefix == "!" and value:
            value = self._scalar(value) if is_known(value) else value
        return [] if value is None else [value]

    def _status(self, status: Status) -> str:
        return unknown(self.shell.doubt) if status is None or status is PRESUMED else str(status)

    def _scalar(self, name: str) -> str | None:
        process = self.shell.process
        if name.isdecimal():
            return next(iter((process.name, *process.arguments)[int(name[:9]) :]), None)
        if name == "#":
            return str(len(process.arguments))
        if name == "?":
            return self._status(process.status)
        if name == "-":
            return "".join(letter for option, letter in _OPTION_LETTERS.items() if option in process.options)
        return unknown("a process id") if name in ("$", "!") else process.value(name)

    def _fallback(self, part: Parameter, values: list[str], quoting: Quoting) -> list[Piece] | None:
        """The result of `-`, `=`, `?` or `+`, or None where it is the parameter's own value."""
        joined, action = " ".join(values), part.operator[-1]
        if joined and not any(known_pieces(joined)):
            return [Piece(derived_from(joined), quoting)] if action == "+" else None
        present = bool(joined if part.operator[0] == ":" else values)
        if present != (action == "+"):
            return None if present else [Piece("", quoting)]
        if action == "?":
            raise ShellError(f"{part.name}: {self.text(part.operands[0]) or 'parameter not set'}")
        if action == "=":
            self.shell.process.assign(part.name, value := self.text(part.operands[0]))
            return [Piece(value, quoting)]
        return [Piece("", quoting), *self.pieces(part.operands[0], bare=quoting)]

    def _operated(self, part: Parameter, values: list[str], many: bool) -> list[str]:
        operator = part.operator
        if operator == ":":
            start, *length = (self.number(operand) for operand in part.operands)
            count = length[0] if length else None
            if many:
                items = values if part.subscript else [self.shell.process.name, *values]
                return list(parameters.sliced(items, start, count))
            known = is_known(*values)
            return ["".join(parameters.sliced(values[0], start, count)) if known else derived_from(*values)]
        if not operator or operator[-1] in "-=?+":
            return values
        pattern = self.pattern(part.operands[0])
        if operator[0] in "#%":
            return [parameters.trimmed(value, operator, pattern) for value in values]
        if operator[0] == "/":
            replacement = "".join(self.text(operand) for operand in part.operands[1:])
            self.shell.budget.reserve(len(replacement) * sum(map(len, values)))
            return [parameters.replaced(value, operator, pattern, replacement) for value in values]
        if operator == "@" and pattern in ("U", "u", "L"):
            return [parameters.recased(value, {"U": "^^", "u": "^", "L": ",,"}[pattern]) for value in values]
        if operator == "@" and pattern == "Q" and is_known(*values) and "".join(values).isprintable():
            return list(map(single_quoted, values))
        if operator == "@" or pattern:
            raise Unmodelled
        return [parameters.recased(value, operator) for value in values]
