"""Small programs with which steps compute names and lists."""

import base64
import binascii
import getopt
import re
from collections.abc import Sequence

from imagegen.machine.values import from_bytes, is_known, to_bytes
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import (
    Arguments,
    integer,
    known_input,
    lines_of,
    require_known,
    write_lines,
)
from imagegen.shell.signals import Unmodelled
from imagegen.shell.syntax.escapes import single_quoted

_VARIABLE = re.compile(r"\$(?:\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))")


def _ls(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "1dAalhRtrSF", "color")
    require_known(*argv)
    for name in arguments.operands if shell.machine.system.whole else ():
        if shell.find(name, follow_last=False) is None:
            raise shell.no_file(name)
    if any(option not in "1dA" for option, _ in arguments.options):
        raise Unmodelled
    names = sorted(arguments.operands or ["."])
    folders = [name for name in names if "d" not in arguments and shell.files.is_directory(shell.path(name))]
    if not folders and all((file := shell.find(name)) and file.kind != "unknown" for name in names):
        return write_lines(shell, names)
    if len(names) > 1 or not folders or shell.files.doubt_about(shell.path(names[0])):
        raise Unmodelled
    listing = shell.files.listing(shell.path(names[0]))
    return write_lines(shell, [name for name in listing if "A" in arguments or name[0] != "."])


def _base64(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "dw:", "decode:d wrap=:w")
    data = to_bytes(known_input(shell, arguments.operands))
    if "d" in arguments:
        try:
            shell.write(from_bytes(base64.b64decode(data)))
        except binascii.Error:
            return shell.complain("`base64` is given text that is not base64")
        return 0
    text, width = from_bytes(base64.b64encode(data)), integer(arguments.get("w", "76"))
    shell.write(
        "".join(f"{text[at : at + width]}\n" for at in range(0, len(text), width)) if width > 0 else text
    )
    return 0


def _getopt(shell: Shell, argv: Sequence[str]) -> int:
    """util-linux's, which quotes each word for `eval set --`."""
    own = Arguments(argv, "o:l:n:q", "options=:o longoptions=:l long=:l name=:n quiet", permute=False)
    short, long = own.get("o"), [name for names in own.all("l") for name in re.findall(r"[^,\s]+", names)]
    if "o" not in own or "::" in short + "".join(long) or not all(is_known(word[:1]) for word in argv):
        raise Unmodelled
    try:
        options, operands = getopt.gnu_getopt(own.operands, short, [re.sub(":$", "=", name) for name in long])
    except getopt.GetoptError as error:
        raise Unmodelled from error
    words = []
    for name, value in options:
        has_value = f"{name[2:]}:" in long if name.startswith("--") else f"{name[1]}:" in short
        words += [name, *[single_quoted(value)] * has_value]
    return write_lines(shell, [" " + " ".join([*words, "--", *map(single_quoted, operands)])])


def _envsubst(shell: Shell, argv: Sequence[str]) -> int:
    formats, environment = Arguments(argv, "").operands, shell.process.environment()
    chosen = {braced or bare for text in formats for braced, bare in _VARIABLE.findall(text)}

    def value(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        return environment.get(name, "") if name in chosen or not formats else match[0]

    shell.write(shell.budget.sized(_VARIABLE.sub(value, shell.read())))
    return 0


def _tac(shell: Shell, argv: Sequence[str]) -> int:
    return write_lines(shell, lines_of(known_input(shell, Arguments(argv, "").operands))[::-1])


PROGRAMS: dict[str, Program] = {
    "base64": _base64,
    "envsubst": _envsubst,
    "getopt": _getopt,
    "ls": _ls,
    "tac": _tac,
}
