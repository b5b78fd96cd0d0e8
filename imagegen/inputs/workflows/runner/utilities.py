"""Small programs with which steps compute names and lists."""

import base64
import binascii
import hashlib
import posixpath
import re
from collections.abc import Sequence

from imagegen.machine.values import from_bytes, to_bytes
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

_VARIABLE = re.compile(r"\$(?:\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))")


def _ls(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "1dA")
    require_known(*argv)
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


def _checksum(shell: Shell, argv: Sequence[str]) -> int:
    algorithm, names = posixpath.basename(argv[0]).removesuffix("sum"), Arguments(argv, "").operands or ["-"]
    digests = [hashlib.new(algorithm, to_bytes(known_input(shell, [name]))).hexdigest() for name in names]
    return write_lines(shell, [f"{digest}  {name}" for digest, name in zip(digests, names, strict=True)])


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
    **dict.fromkeys(("md5sum", "sha1sum", "sha256sum", "sha512sum"), _checksum),
    "base64": _base64,
    "envsubst": _envsubst,
    "ls": _ls,
    "tac": _tac,
}
