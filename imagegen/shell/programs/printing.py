"""echo and printf, on which dash and bash disagree."""

import re
from collections.abc import Sequence

from imagegen.machine.values import derived_from, is_known
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs.arguments import integer, require_known
from imagegen.shell.signals import Unmodelled
from imagegen.shell.syntax import escapes

_DIRECTIVE = re.compile(r"(%[-+ 0#]*\d{0,4}(?:\.\d{0,4})?.?)", re.DOTALL)


def _echo(shell: Shell, argv: Sequence[str]) -> int:
    words, flags = list(argv[1:]), ""
    is_dash = not shell.process.bash and argv[0] == "echo"
    while words and re.fullmatch("-n" if is_dash else "-[neE]+", words[0]) and not (is_dash and flags):
        flags += words.pop(0)
    text, cut_short = " ".join(words), False
    if is_dash or flags.rfind("e") > flags.rfind("E"):
        text, cut_short = escapes.unescape(text, escapes.ECHO_DASH if is_dash else escapes.ECHO_BASH)
    shell.write(text if cut_short or "n" in flags else text + "\n")
    return 0


def formatted(template: str, values: list[str], bash: bool = False) -> str:
    """One pass over a format whose escapes are already replaced. It takes the values that it uses."""
    pieces = _DIRECTIVE.split(template)
    for index, directive in list(enumerate(pieces))[1::2]:
        pieces[index] = _converted(directive, values, bash)
    return "".join(pieces)


def _converted(directive: str, values: list[str], bash: bool) -> str:
    if directive == "%%":
        return "%"
    value, conversion = values.pop(0) if values else "", directive[-1]
    if conversion == "b":
        value = escapes.unescape(value, escapes.ECHO_BASH if bash else escapes.ECHO_DASH)[0]
    if not is_known(value):
        return value if directive in ("%s", "%b") else derived_from(value)
    if directive == "%q" and bash and value.isascii() and value.isprintable():
        return re.sub(r"""[] !"$&'()*,;<>?[\\^`{|}]|^[#~]""", r"\\\g<0>", value) or "''"
    if conversion in "sbc":
        return (directive[:-1] + "s") % (value[:1] if conversion == "c" else value)
    if conversion not in "diuxXo" or re.match(r"0\d", value):
        raise Unmodelled
    return directive % integer(value or "0")


def _printf(shell: Shell, argv: Sequence[str]) -> int:
    words = list(argv[1:])
    variable = words[1] if shell.process.bash and len(words) > 2 and words[0] == "-v" else None
    words = words[2:] if variable else words[words[:1] == ["--"] :]
    if not words or (words[0].startswith("-") and "--" not in argv):
        raise Unmodelled
    style = escapes.FORMAT_BASH if shell.process.bash else escapes.FORMAT_DASH
    template, values = escapes.unescape(words[0], style)[0], words[1:]
    if values:
        require_known(template)
    text = ""
    while True:
        waiting = len(values)
        text = shell.budget.sized(text + formatted(template, values, shell.process.bash))
        if len(values) in (0, waiting):
            break
    if variable:
        shell.process.assign(variable, text)
    else:
        shell.write(text)
    return 0


def _yes(shell: Shell, argv: Sequence[str]) -> int:
    shell.write(((" ".join(argv[1:]) or "y") + "\n") * 8)
    # It ends by SIGPIPE, which fails the pipeline under pipefail.
    return shell.complain("`yes` is ended by SIGPIPE, which counts as a failure under pipefail", 141)


PROGRAMS: dict[str, Program] = {"echo": _echo, "printf": _printf, "yes": _yes}
