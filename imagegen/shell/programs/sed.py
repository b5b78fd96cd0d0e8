"""sed: addresses, groups, and the commands s, y, d, p, q, a, i and c."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from imagegen.machine.values import derived_from, is_known
from imagegen.shell.interface import Program, Shell
from imagegen.shell.patterns import Pattern, posix
from imagegen.shell.programs.arguments import Arguments, known_input, lines_of, require_known
from imagegen.shell.run.parameters import recased
from imagegen.shell.signals import Unmodelled
from imagegen.shell.syntax import escapes

if TYPE_CHECKING:
    import regex

_ADDRESS = r"(\d{1,9}|\$|/(?:\\.|[^/\\])+/I?|\\(?P<%s>[|#,@%%]).+?(?P=%s))"
_HEAD = re.compile(
    rf"[\s;]*(?:{_ADDRESS % ('a', 'a')}(?:\s*,\s*{_ADDRESS % ('b', 'b')})?)?\s*(!?)\s*(.?)", re.DOTALL
)
_BRACKET = r"\[\^?+\]?+(?>(?:\[:[a-z]+:\]|[^\]])*)\]"
_OPERANDS = re.compile(
    rf"(.)((?>(?:\\.|{_BRACKET}|(?!\1)[^\\\[])*))\1((?>(?:\\.|(?!\1)[^\\])*))\1([gpiI\d]*)", re.DOTALL
)
_TEXT = re.compile(r"[ \t]*(?:\\\n?)?((?:\\.|[^\\\n])*)", re.DOTALL)


@dataclass
class _Command:
    letter: str
    first: str | None
    last: str | None
    negated: bool
    operands: tuple[str, ...] = ()
    group: list["_Command"] = field(default_factory=list)
    in_range: bool = False


def _parse(script: str) -> list[_Command]:
    groups: list[list[_Command]] = [[]]
    position = 0
    while (head := _HEAD.match(script, position)) and head[6]:
        command, position = _Command(head[6], head[1], head[3], bool(head[5])), head.end()
        if command.letter == "}" and len(groups) > 1:
            groups.pop()
            continue
        groups[-1].append(command)
        if command.letter == "{":
            groups.append(command.group)
        elif command.letter in "sy" and (operands := _OPERANDS.match(script, position)):
            if f"\\{operands[1]}" in operands[2] and operands[1] in "|+?(){}":
                raise Unmodelled
            command.operands, position = operands.groups()[1:], operands.end()
        elif command.letter in "aic" and (text := _TEXT.match(script, position)):
            command.operands, position = (escapes.unescape(text[1], escapes.FORMAT_DASH)[0],), text.end()
        elif command.letter not in "dpq":
            raise Unmodelled
    return groups[0]


class _Editor:
    def __init__(self, shell: Shell, script: str, extended: bool, quiet: bool) -> None:
        self.shell = shell
        self.commands = _parse(script)
        self.extended = extended
        self.quiet = quiet
        self.output: list[str] = []
        self.line, self.number, self.is_last = "", 0, False

    def edit(self, text: str) -> str:
        lines = lines_of(text)
        for self.number, self.line in enumerate(lines, 1):
            self.is_last = self.number == len(lines)
            if not self._cycle():
                # Quitting ends the line, even one that the input left open.
                return "".join(line + "\n" for line in self.output)
        edited = "".join(line + "\n" for line in self.output)
        ends_with_last_line = self.is_last and self.output[-1:] == [self.line]
        return edited[:-1] if ends_with_last_line and not text.endswith("\n") else edited

    def _cycle(self) -> bool:
        """Edit one line, and say whether to go on."""
        appended: list[str] = []
        ending = ""
        for command in self._selected(self.commands):
            if command.letter == "s":
                self._substitute(*command.operands)
            elif command.letter == "y":
                self.line = self.line.translate(
                    dict(zip(map(ord, command.operands[0]), command.operands[1], strict=False))
                )
            elif command.letter == "a":
                appended += command.operands
            elif command.letter in "pi" or (command.letter == "c" and not command.in_range):
                self.output += command.operands or [self.line]
            if command.letter in "dcq":
                ending = command.letter
                break
        if not self.quiet and ending in ("", "q"):
            self.output.append(self.line)
        self.output += appended
        return ending != "q"

    def _selected(self, commands: Sequence[_Command]) -> Iterator[_Command]:
        for command in commands:
            if self._addresses(command) != command.negated:
                yield from self._selected(command.group) if command.letter == "{" else [command]

    def _addresses(self, command: _Command) -> bool:
        if command.first is None or command.last is None:
            return command.first is None or self._at(command.first)
        if not command.in_range and not self._at(command.first):
            return False
        if command.last.isdecimal():
            command.in_range = self.number < int(command.last)
        else:
            command.in_range = not (command.in_range and self._at(command.last))
        return True

    def _at(self, address: str) -> bool:
        if address == "0":
            raise Unmodelled
        if address.isdecimal() or address == "$":
            return self.is_last if address == "$" else self.number == int(address)
        expression = address.removeprefix("\\").removesuffix("I")[1:-1]
        return bool(self._pattern(expression, address.endswith("I")).matches(self.line))

    def _pattern(self, expression: str, ignore_case: bool) -> Pattern:
        if not expression:
            raise Unmodelled
        return posix(expression, self.extended, ignore_case, escapes=True)

    def _substitute(self, expression: str, replacement: str, flags: str) -> None:
        matches = self._pattern(expression, "i" in flags.lower()).matches(self.line)
        # sed takes no empty match right behind another match.
        matches = [m for i, m in enumerate(matches) if m[0] or not i or matches[i - 1].end() != m.start()]
        skipped = int(re.sub(r"\D", "", flags)[:9] or 1) - 1
        matches = matches[skipped : None if "g" in flags else skipped + 1]
        self.shell.budget.reserve(len(self.line) + len(matches) * len(replacement))
        for match in reversed(matches):
            self.line = (
                self.line[: match.start()] + _replacement(replacement, match) + self.line[match.end() :]
            )
        if matches and "p" in flags:
            self.output.append(self.line)


def _replacement(template: str, match: "regex.Match[str]") -> str:
    def piece(token: re.Match[str]) -> str:
        last = token[0][-1]
        if token[0] == "&":
            return str(match[0])
        if last in "ULEulx" or (last.isdecimal() and int(last) > len(match.groups())):
            raise Unmodelled
        return match[int(last)] or "" if last.isdecimal() else {"n": "\n", "t": "\t"}.get(last, last)

    text, *changes = re.split(r"(?<!\\)\\([LUE])", template)
    parts = zip(["E", *changes[::2]], [text, *changes[1::2]], strict=True)
    cases: dict[str, Callable[[str], str]] = {
        "L": lambda text: recased(text, ",,"),
        "U": lambda text: recased(text, "^^"),
        "E": str,
    }
    return "".join(cases[case](re.sub(r"\\.|&", piece, part, flags=re.DOTALL)) for case, part in parts)


def _sed(shell: Shell, argv: Sequence[str]) -> int:
    # GNU's -i takes a backup suffix only when it is attached, which getopt cannot express.
    words = [re.sub(r"^(-[nEr]*i)[^ ]*$|^(--in-place)=.*", r"\1\2", word) for word in argv]
    arguments = Arguments(words, "nErise:", "quiet:n silent:n regexp-extended:E in-place:i expression=:e")
    scripts, names = arguments.all("e"), arguments.operands
    if not scripts:
        scripts, names = names[:1], names[1:]
    # An unknown value may be the text that `s` puts in. Anywhere else it may be any command.
    require_known(
        *(
            re.sub(r"(^|;)\s*s([/|#@,])((?:\\.|(?!\2).)*)\2(?:\\.|(?!\2).)*\2", r"\3", each)
            for each in scripts
        )
    )

    def edited(text: str) -> str:
        return _Editor(
            shell, "\n".join(scripts), "E" in arguments or "r" in arguments, "n" in arguments
        ).edit(text)

    if "i" not in arguments:
        shell.write(edited(known_input(shell, names)))
        return 0
    for name in names:
        text = shell.read_file(name)
        if (new := edited(text) if is_known(text) else derived_from(text)) != text:
            shell.write_to(shell.open_for_writing(name), new)
    return 0


def _dos2unix(shell: Shell, argv: Sequence[str]) -> int:
    return _sed(shell, ["sed", "-i", r"s/\r$//", *Arguments(argv, "q").operands])


PROGRAMS: dict[str, Program] = {"sed": _sed, "dos2unix": _dos2unix}
