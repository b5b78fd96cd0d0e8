"""Running other scripts: sourced, executed, or given to `sh -c`."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache, partial

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.image.base import DEFAULT_PATH
from imagegen.machine.files import File
from imagegen.machine.modes import is_executable
from imagegen.machine.values import (
    PRESUMED,
    Place,
    Status,
    is_known,
    known_pieces,
    origin_of,
    to_text,
    unknown,
    why_unknown,
)
from imagegen.shell.budget import Budget
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import downloads, effects, opaque
from imagegen.shell.programs.search import NOT_FOUND, locate, refuse_missing
from imagegen.shell.route import Diverges
from imagegen.shell.signals import GiveUp, Return, ShellError, Unmodelled
from imagegen.shell.state import Locate, Process

_OPTIONS = {"e": "errexit", "u": "nounset", "f": "noglob", "a": "allexport", "x": "xtrace"}
_FIRST_DASH_WITH_PIPEFAIL = "0.5.12-7"
_MAX_INSTALLER_BYTES = 8 * 1024
_MAX_INSTALLER_COMMANDS = 500
# Scripts that set up a build or an environment, and leave apt alone.
_HARMLESS = re.compile(
    r"configure|autogen\.sh|bootstrap(\.sh)?|activate|conda\.sh|env|nvm\.sh|\.?bashrc|\.?profile"
)


@lru_cache(maxsize=256)
def lines_from(origin: Place, text: str) -> Locate:
    ends = [match.start() for match in re.finditer("\n", text)]
    return cache(lambda offset: Place(origin.file, origin.line + bisect_left(ends, offset)))


def apply_options(shell: Shell, process: Process, words: Sequence[str]) -> list[str]:
    """Apply the leading options of `set` or `sh`, and give back the other words."""
    rest = list(words)
    while rest and rest[0][:1] in ("-", "+"):
        word = rest.pop(0)
        if word in ("-", "--"):
            break
        for letter in "" if word.startswith("--") else word[1:]:
            option = rest.pop(0) if letter in "oO" and rest else _OPTIONS.get(letter, letter)
            if not process.bash and (
                option in ("E", "errtrace", "\r") or (option == "pipefail" and not _has_pipefail(shell))
            ):
                raise ShellError(
                    f"`set {word} {option}` is an illegal option: it needs bash, and /bin/sh is dash"
                )
            process.options = process.options | {option} if word[0] == "-" else process.options - {option}
    return rest


def _has_pipefail(shell: Shell) -> bool:
    machine = shell.machine
    return not machine.has_package("dash") or machine.has_package("dash", _FIRST_DASH_WITH_PIPEFAIL)


def _is_unreadable(text: str) -> bool:
    """Whether an unknown stretch makes up a whole line. One within a word is only an unknown value."""
    return not is_known(text) and any(
        line and not any(known_pieces(line)) for line in map(str.strip, text.split("\n"))
    )


def _run_file(shell: Shell, name: str, file: File) -> Status:
    if not _is_unreadable(file.content):
        if "\r\n" in file.content.partition("\n")[0] + "\n" and not shell.machine.system.replaying:
            message = f"{to_text(name)} has CRLF line ends, and a shell takes each CR as part of a word"
            shell.report(Finding(Kind.WARNING, codes.CRLF_SCRIPT, message, fix="save it with LF line ends"))
        return shell.run_text(file.content, lines_from(file.origin, file.content) if file.origin else None)
    what = f"the script {to_text(name)}" if name else f"a script that is {why_unknown(file.content)}"
    if _is_followed_after_download(shell, file):
        return PRESUMED
    if folders := effects.folders_of_script(name, downloads.source_of(file.content), shell.process):
        return opaque.may_make_files(shell, what, paths=shell.places_of(folders))
    if _HARMLESS.fullmatch(posixpath.basename(name)):
        return opaque.may_make_files(shell, what)
    return opaque.may_add_packages(shell, what, origin_of(file.content))


def _is_followed_after_download(shell: Shell, file: File) -> bool:
    """A small installer is followed if that goes smoothly. A stranger's script is never grounds to fail."""
    text = downloads.fetched_if_small(shell, file.content, _MAX_INSTALLER_BYTES)
    if not is_known(text) or not text.startswith("#!"):
        return False
    before, route = (shell.machine, dict(shell.pipes), shell.budget, shell.rests_on), shell.route
    was_on_trial, route.on_trial, shell.budget = route.on_trial, True, Budget(limit=_MAX_INSTALLER_COMMANDS)
    try:
        status = shell.subshell(lambda: shell.run_text(text))
    except (Diverges, GiveUp):
        status = None
    finally:
        route.on_trial, shell.budget = was_on_trial, before[2]
    if status == 0 and shell.machine.trace.log == before[0].trace.log:
        return True
    shell.machine, shell.pipes, _, shell.rests_on = before
    return False


def evaluate(shell: Shell, text: str, name: str) -> Status:
    if not _is_unreadable(text):
        return shell.run_text(text)
    shell.process.unset_means = unknown(f"a variable that {name} may set")
    return opaque.may_add_packages(shell, f"{name} of {why_unknown(text)}")


def _script_file(shell: Shell, name: str) -> File:
    found = shell.find(name)
    if found is None and "/" not in name and (path := locate(shell, name)):
        found = shell.find(path)
    return found if found and found.kind == "file" else File("file", shell.read_file(name))


def source(shell: Shell, argv: Sequence[str]) -> Status:
    if len(argv) < 2:
        raise Unmodelled
    file, before = _script_file(shell, argv[1]), shell.process.variables.get("BASH_SOURCE")
    # Installers add their lines to files such as .bashrc.
    if _is_unreadable(file.content) or (file.doubts and _HARMLESS.fullmatch(posixpath.basename(argv[1]))):
        shell.process.unset_means = unknown(f"a variable that {to_text(argv[1])} may set")
    arguments = shell.process.arguments
    if shell.process.bash:
        shell.process.variables["BASH_SOURCE"] = argv[1]
        shell.process.arguments = tuple(argv[2:]) or arguments
    try:
        return _run_file(shell, argv[1], file)
    except Return as flow:
        return flow.status
    finally:
        shell.process.restore({"BASH_SOURCE": before})
        shell.process.arguments = arguments if argv[2:] else shell.process.arguments


def _is_bash(shell: Shell, program: str) -> bool:
    name = posixpath.basename(program)
    if name != "sh":
        return name != "dash"
    # Where sh is not dash, it is bash or busybox, and both take more than dash does.
    link = shell.files.resolve("/bin/sh")
    return not (link.endswith("dash") or (link.endswith("/sh") and shell.machine.is_debian))


def _start_up(shell: Shell, is_login: bool) -> None:
    """Read the start-up files that the Dockerfile wrote. The image's own may set any variable."""
    process = shell.process
    names = [path for path, _ in shell.files.files_in("/etc/profile.d") if is_login and path.endswith(".sh")]
    extra = process.value("BASH_ENV") if process.bash and "BASH_ENV" in process.variables else None
    profile = shell.find("/etc/profile") if is_login else None
    if profile and re.search(rf'(?m)^\s*PATH="{DEFAULT_PATH}"$', profile.content):
        process.assign("PATH", DEFAULT_PATH)
    is_whole = not is_login and "i" not in process.options
    for name in [*names, *filter(None, [extra])]:
        file = shell.find(name)
        if file and (file.written_at or file.origin) and is_known(file.content) and "$" not in name:
            options, process.options = process.options, frozenset()
            source(shell, [".", name])
            process.options |= options
        elif file or "$" in name:
            is_whole = False
    if not is_whole:
        process.unset_means = unknown("a variable that the shell's start-up files may set")


def run_shell(shell: Shell, argv: Sequence[str], script_at: Locate | None = None) -> Status:
    child = shell.process.started(argv[0], bash=_is_bash(shell, argv[0]))
    try:
        operands = apply_options(shell, child, argv[1:])
    except ShellError as error:
        return shell.complain(str(error), 2)
    if "--version" in argv or "n" in child.options:
        raise Unmodelled
    start_up = partial(_start_up, shell, "l" in child.options or "--login" in argv)
    if "c" in child.options and operands:
        text, child.name, *arguments = operands if operands[1:] else (*operands, child.name)
        child.arguments = tuple(arguments)
        if _is_unreadable(text):
            return shell.within(child, lambda: _run_file(shell, "", File("file", text)))
        return shell.within(child, lambda: start_up() or shell.run_text(text, script_at))
    if operands and "s" not in child.options:
        name, file = operands[0], _script_file(shell, operands[0])
        child.name, child.arguments = name, tuple(operands[1:])
        child.variables.update({"BASH_SOURCE": name} if child.bash else {})
    else:
        name, file, child.arguments = "", File("file", shell.read()), tuple(operands)
    return shell.within(child, lambda: start_up() or _run_file(shell, name, file))


def execute(shell: Shell, path: str, argv: Sequence[str]) -> Status:
    """Run a file as a program. Raises Unmodelled when it is not a shell script."""
    file = shell.files.find(path) or File("unknown", unknown(f"the content of {to_text(path)}"))
    first_line = file.content.partition("\n")[0]
    is_downloaded = file.kind == "file" and file.written_at and file.is_certain
    if not is_known(first_line) and (is_executable(file.mode) or not is_downloaded):
        is_bare_name = "/" not in argv[0] and "." not in argv[0]
        if is_bare_name or re.search(r"/s?bin/[^.]*$|/s?bin/(python|pip)|\.py$", path):
            raise Unmodelled
        return _run_file(shell, argv[0], file)
    if file.kind == "file" and not is_executable(file.mode):
        shell.rely_on(file)
        return shell.complain(f"{to_text(argv[0])} is not executable: chmod +x it, or run it with sh", 126)
    if not first_line.startswith("#!"):
        first_line = "#!bash" if shell.process.bash else "#!sh"
    elif first_line.endswith("\r"):
        return shell.complain(
            f"{to_text(argv[0])} has CRLF line ends, so its `#!` line names no program", 127
        )
    words = [word for word in first_line[2:].split() if not word.endswith("/env") and word != "-S"]
    is_own = file.origin or file.written_at
    names_its_program = words and is_own and first_line[2:].strip().startswith("/") and file.is_certain
    if names_its_program and refuse_missing(shell, words[0], f"the `#!` line of {to_text(argv[0])}"):
        return NOT_FOUND
    # The image's own tools are often wrappers, and following them would tell nothing about apt.
    is_tool = not (is_own or "apt" in file.content)
    if not words or posixpath.basename(words[0]) not in PROGRAMS or "\0" in file.content or is_tool:
        if words and is_own and "\0" not in file.content:
            return shell.launch([*words, path, *argv[1:]])
        raise Unmodelled
    return run_shell(shell, [*words, argv[0] if "/" in argv[0] else path, *argv[1:]])


PROGRAMS: dict[str, Program] = dict.fromkeys(("sh", "dash", "bash"), run_shell)
