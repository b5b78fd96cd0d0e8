"""The commands that change the shell itself."""

import re
from collections.abc import Callable, Sequence

from imagegen.machine.modes import EXECUTE
from imagegen.machine.values import PRESUMED, Status, derived_from, is_known, to_text, unknown, why_unknown
from imagegen.shell.interface import Shell
from imagegen.shell.programs import scripts
from imagegen.shell.programs.arguments import Arguments
from imagegen.shell.programs.search import is_in_no_archive
from imagegen.shell.run import arithmetic
from imagegen.shell.run.fields import separator_pattern
from imagegen.shell.signals import Break, Continue, Exit, GiveUp, Return, ShellError, Unmodelled
from imagegen.shell.state import DEFAULT_IFS


def run(shell: Shell, argv: Sequence[str]) -> Status:
    if not shell.process.bash and (argv[0] in _BASH or argv[0] == "[["):
        return shell.complain(f"`{argv[0]}` is not found: it needs bash, and /bin/sh is dash", 127)
    if (builtin := _builtin(shell, argv[0])) is None:
        return shell.launch(argv)
    try:
        return builtin(shell, argv)
    except Unmodelled as error:
        raise GiveUp(f"it uses `{argv[0]}` in a way that the check does not model") from error


def _builtin(shell: Shell, name: str) -> Callable[[Shell, Sequence[str]], Status] | None:
    return _COMMON.get(name) or (_BASH.get(name) if shell.process.bash else None)


def _leave(shell: Shell, argv: Sequence[str]) -> Status:
    given = argv[1] if len(argv) > 1 else None
    number = int(given) % 256 if given and re.fullmatch(r"-?[0-9]{1,9}", given) else None
    if argv[0] in ("break", "continue"):
        raise (Break if argv[0] == "break" else Continue)(0, number or 1)
    if number and argv[0] == "exit":
        shell.complain(f"it reaches `exit {number}`")
    status = shell.process.status if given is None else number
    raise Exit(status) if argv[0] == "exit" else Return(status)


def _exec(shell: Shell, argv: Sequence[str]) -> Status:
    raise Exit(shell.launch(argv[1:]))


def _eval(shell: Shell, argv: Sequence[str]) -> Status:
    return scripts.evaluate(shell, " ".join(argv[1:]), "`eval`")


def _set(shell: Shell, argv: Sequence[str]) -> Status:
    rest = scripts.apply_options(shell, shell.process, argv[1:])
    if rest or "--" in argv:
        shell.process.arguments = tuple(rest)
    return 0


def _shopt(shell: Shell, argv: Sequence[str]) -> Status:
    if "-s" in argv:
        shell.process.options |= set(argv[2:])
    return 0


def _shift(shell: Shell, argv: Sequence[str]) -> Status:
    count = arithmetic.evaluate(argv[1], shell.process) if len(argv) > 1 else 1
    if count > len(shell.process.arguments):
        if shell.process.bash:
            return 1
        raise ShellError("`shift` has too few arguments left")
    shell.process.arguments = shell.process.arguments[count:]
    return 0


def _declare(shell: Shell, argv: Sequence[str]) -> Status:
    process, arguments = shell.process, Arguments(argv, "aAfgprx")
    local = argv[0] in ("local", "declare", "typeset") and process.shadowed and "g" not in arguments
    if "f" in arguments and (argv[0] == "export" or "x" in arguments):
        named = {name: process.functions[name] for name in arguments.operands if name in process.functions}
        process.exported_functions = {**process.exported_functions, **named}
    elif "f" in arguments:
        shell.write(unknown("the text of a function") + "\n")
    for operand in arguments.operands if "f" not in arguments else ():
        name, assigns, value = operand.partition("=")
        if not is_known(name):
            process.unset_means = derived_from(name)
            continue
        if local and name not in process.shadowed[-1]:
            innermost = {**process.shadowed[-1], name: process.variables.get(name)}
            process.shadowed = (*process.shadowed[:-1], innermost)
            if process.bash:
                process.variables.pop(name, None)
        if assigns:
            process.assign(name, value)
        if "A" in arguments:
            process.associative |= {name}
        if argv[0] == "export" or "x" in arguments:
            process.exported.add(name)
    return 0


def _unset(shell: Shell, argv: Sequence[str]) -> Status:
    process, arguments = shell.process, Arguments(argv, "fv")
    if "f" in arguments:
        process.functions = {n: body for n, body in process.functions.items() if n not in arguments.operands}
        return 0
    process.restore(dict.fromkeys(arguments.operands))
    process.exported -= set(arguments.operands)
    elements = [operand.partition("[")[0] for operand in arguments.operands if "[" in operand]
    shell.forget(elements, "an array that `unset` changed")
    return 0


def _cd(shell: Shell, argv: Sequence[str]) -> Status:
    process = shell.process
    operands = [operand for operand in argv[1:] if operand == "-" or not operand.startswith("-")]
    target = operands[0] if operands else process.home
    stack = list(process.elements("DIRSTACK").values()) if "DIRSTACK" in process.variables else []
    if argv[0] == "popd":
        target = stack.pop() if stack else "."
    elif target == "-":
        target = process.value("OLDPWD") or "."
    path = shell.path(target)
    found = shell.files.find(path)
    if (found is None and shell.machine.system.whole) or is_in_no_archive(shell, path):
        return shell.complain(f"there is no directory {to_text(path)}", 1 if process.bash else 2)
    if found and found.kind == "file" and found.is_certain:
        return shell.complain(f"{to_text(path)} is a file, not a directory", 1 if process.bash else 2)
    if found and (refusal := shell.refusal(path, EXECUTE, "enter")):
        return shell.complain(refusal, 1 if process.bash else 2)
    if argv[0] == "pushd":
        stack.append(process.directory)
    if argv[0] != "cd":
        process.variables["DIRSTACK"] = {str(index): entry for index, entry in enumerate(stack)}
    process.variables.update(OLDPWD=process.directory, PWD=path)
    process.directory = path
    if found and found.kind == "directory":
        return 0
    if is_known(path):
        shell.files = shell.files.with_directory(path)
    shell.doubt = f"whether {to_text(path)} exists"
    return PRESUMED


def _read(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "rsa:d:p:t:u:")
    number = int(arguments.get("u") or 0)
    names = arguments.operands or [arguments.get("a") or "REPLY"]
    delimiter = (arguments.get("d", "\n") or "\0")[0]
    line, ended, _ = shell.peek(number).partition(delimiter)
    # Within a line such as `NAME=…`, an unknown stretch is taken for one value, and not for more lines.
    is_one_value = len(names) == 1 and "a" not in arguments and is_known(line[:1])
    if not (is_known(line) or is_one_value):
        shell.read(number)
        shell.doubt = why_unknown(line)
        shell.forget(names, shell.doubt)
        return None
    shell.read(number, len(line + ended))
    if "r" not in arguments:
        line = re.sub(r"\\(.?)", r"\1", line)
    ifs = shell.process.variables.get("IFS", DEFAULT_IFS)
    ifs = ifs if isinstance(ifs, str) else DEFAULT_IFS
    line = line.strip("".join(blank for blank in DEFAULT_IFS if blank in ifs))
    values = separator_pattern(ifs).split(line)[::2]
    values = values if values[-1] else values[:-1]
    if "a" in arguments:
        shell.process.variables[names[0]] = {str(index): value for index, value in enumerate(values)}
        return int(not ended)
    if len(values) > len(names):
        values = separator_pattern(ifs).split(line, len(names) - 1)[::2] if len(names) > 1 else [line]
    for name, value in zip(names, [*values, *[""] * len(names)], strict=False):
        shell.process.assign(name, value)
    return int(not ended)


def _mapfile(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(argv, "t")
    lines = re.findall(r"[^\n]*\n|[^\n]+", shell.read())
    elements = {str(i): line.rstrip("\n") if "t" in arguments else line for i, line in enumerate(lines)}
    shell.process.variables[next(iter(arguments.operands), "MAPFILE")] = elements
    return 0


def _getopts(shell: Shell, argv: Sequence[str]) -> Status:
    process = shell.process
    if len(argv) < 3:
        raise Unmodelled
    index = arithmetic.evaluate("OPTIND", process)
    word, *rest = (*(argv[3:] or process.arguments)[index - 1 :], "")
    if word == "--" or not word.startswith("-") or word == "-":
        process.assign("OPTIND", str(index + (word == "--")))
        return 1
    takes_value = word[1] + ":" in argv[1]
    if word[1] not in argv[1] or (len(word) > 2 and not takes_value):
        raise Unmodelled
    process.assign(argv[2], word[1])
    process.assign("OPTARG", (word[2:] or rest[0]) if takes_value else "")
    process.assign("OPTIND", str(index + 1 + (takes_value and len(word) == 2)))
    return 0


def _let(shell: Shell, argv: Sequence[str]) -> Status:
    return int(not [0, *(arithmetic.evaluate(operand, shell.process) for operand in argv[1:])][-1])


def _trap(shell: Shell, argv: Sequence[str]) -> Status:
    if {"EXIT", "0"} & set(argv[2:]):
        shell.process.exit_trap = "" if argv[1] == "-" or not is_known(argv[1]) else argv[1]
    return 0


def _command(shell: Shell, argv: Sequence[str]) -> Status:
    flags = [word for word in argv[1:3] if word.startswith("-")]
    operands = argv[1 + len(flags) :]
    if not operands:
        return 0
    if argv[0] in ("command", "builtin") and not {"-v", "-V"} & set(flags):
        return run(shell, operands)
    if operands[0] in shell.process.functions or _builtin(shell, operands[0]):
        shell.write(operands[0] + "\n" if "-v" in flags else unknown(f"the output of `{argv[0]}`"))
        return 0
    return shell.launch(["which", *operands])


def _umask(shell: Shell, argv: Sequence[str]) -> Status:
    if operands := [word for word in argv[1:] if not word.startswith("-")]:
        shell.process.umask = int(operands[0], 8) if re.fullmatch("[0-7]{1,4}", operands[0]) else None
    else:
        shell.write(unknown("the output of `umask`"))
    return 0


def _alias(shell: Shell, argv: Sequence[str]) -> Status:
    if any("apt" in operand for operand in argv) and (
        not shell.process.bash or "expand_aliases" in shell.process.options
    ):
        raise Unmodelled
    shell.process.aliases |= {operand.partition("=")[0] for operand in argv[1:]}
    return 0


_COMMON: dict[str, Callable[[Shell, Sequence[str]], Status]] = {
    **dict.fromkeys(("exit", "return", "break", "continue"), _leave),
    **dict.fromkeys(("export", "local", "readonly"), _declare),
    **dict.fromkeys(("command", "type"), _command),
    **dict.fromkeys((":", "ulimit", "unalias"), lambda *_: 0),
    ".": scripts.source,
    "alias": _alias,
    "cd": _cd,
    "eval": _eval,
    "exec": _exec,
    "getopts": _getopts,
    "hash": _command,
    "read": _read,
    "set": _set,
    "shift": _shift,
    "trap": _trap,
    "umask": _umask,
    "unset": _unset,
    "wait": lambda shell, argv: shell.process.background_status if argv[1:] else 0,
}
_BASH: dict[str, Callable[[Shell, Sequence[str]], Status]] = {
    **dict.fromkeys(("declare", "typeset"), _declare),
    **dict.fromkeys(("pushd", "popd"), _cd),
    **dict.fromkeys(("mapfile", "readarray"), _mapfile),
    "builtin": _command,
    "let": _let,
    "shopt": _shopt,
    "source": scripts.source,
}
