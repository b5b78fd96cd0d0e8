"""Reading a program's options and input. What a model does not cover is `Unmodelled`, never a guess."""

import getopt
from collections.abc import Mapping, Sequence

from imagegen.machine.values import is_known, why_unknown
from imagegen.shell.interface import Shell
from imagegen.shell.signals import Unmodelled


class Arguments:
    def __init__(self, argv: Sequence[str], short: str, long: str = "", permute: bool = True) -> None:
        """`short` is as for getopt. `long` has words like `quiet:q`, `output=:o` or `batch`."""
        spellings = dict(word.partition(":")[::2] for word in long.split())
        aliases: Mapping[str, str] = {
            name.rstrip("="): letter for name, letter in spellings.items() if letter
        }
        try:
            read = getopt.gnu_getopt if permute else getopt.getopt
            options, self.operands = read(list(argv[1:]), short, list(spellings))
        except getopt.GetoptError as error:
            raise Unmodelled from error
        self.options = [(aliases.get(name.lstrip("-"), name.lstrip("-")), value) for name, value in options]

    def __contains__(self, name: str) -> bool:
        return any(name == given for given, _ in self.options)

    def all(self, name: str) -> list[str]:
        return [value for given, value in self.options if given == name]

    def get(self, name: str, default: str = "") -> str:
        return [default, *self.all(name)][-1]


def require_known(*texts: str) -> None:
    if not is_known(*texts):
        raise Unmodelled(why_unknown(*texts))


def integer(text: str) -> int:
    require_known(text)
    try:
        return int(text)
    except ValueError as error:
        raise Unmodelled from error


def known_input(shell: Shell, names: Sequence[str]) -> str:
    text = "".join(shell.read_file(name) for name in names or ["-"])
    require_known(text)
    shell.budget.spend(text.count("\n") // 8)
    return text


def lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def write_lines(shell: Shell, lines: Sequence[str]) -> int:
    shell.write("".join(line + "\n" for line in lines))
    return 0
