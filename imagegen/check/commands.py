"""Starting the command of a RUN step in the shell model."""

import posixpath
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from imagegen.dockerfile.parse import Instruction
from imagegen.machine.files import File
from imagegen.machine.users import ROOT
from imagegen.machine.values import Place, Status, is_known, to_text, unknown
from imagegen.shell.interface import Shell
from imagegen.shell.programs import scripts
from imagegen.shell.programs.search import refuse_missing
from imagegen.shell.signals import Unmodelled
from imagegen.shell.state import Locate
from imagegen.shell.streams import FileError

_HEREDOC_PATH = "/dev/pipes/script"


class Command(NamedTuple):
    argv: Sequence[str]
    locate: Locate | None = None
    """For the script that is the last word."""
    script: File | None = None
    """A here-document with a `#!` line, which runs as a file."""


def command_of(step: Instruction, shell: Sequence[str], path: str) -> Command:
    if step.is_json or not step.arguments:
        return Command(step.arguments or ["true"])
    text = step.arguments[0]
    if step.heredocs and len(text.split()) == 1:
        heredoc = step.heredocs[0]
        origin = Place(path, heredoc.line)
        if heredoc.content.startswith("#!"):
            return Command([_HEREDOC_PATH], script=File("file", heredoc.content, origin))
        return Command([*shell, heredoc.content], scripts.lines_from(origin, heredoc.content))
    if not step.heredocs:
        return Command([*shell, text], lambda offset: Place(path, step.line_at(offset)))
    bodies = "".join(f"{heredoc.body}{heredoc.name}\n" for heredoc in step.heredocs)
    in_bodies, start = scripts.lines_from(Place(path, step.heredocs[0].line), bodies), len(text) + 1
    return Command(
        [*shell, f"{text}\n{bodies}"],
        lambda offset: Place(path, step.line_at(offset)) if offset < start else in_bodies(offset - start),
    )


def run_command(
    shell: Shell, argv: Sequence[str], locate: Locate | None = None, script: File | None = None
) -> Status:
    # The runtime makes the working directory again if an earlier step removed it.
    if is_known(shell.process.directory):
        shell.files = shell.files.with_directory(shell.process.directory)
    if script:
        shell.files = shell.files.with_file(_HEREDOC_PATH, script)
    # A SHELL such as `conda run -n base bash -c` only sets the stage for the shell inside it.
    start = next((i for i, word in enumerate(argv) if posixpath.basename(word) in scripts.PROGRAMS), None)
    if locate and start is not None and start < len(argv) - 1:
        if refuse_missing(shell, argv[0], "this step's SHELL"):
            return 1
        if any(posixpath.basename(word) in ("fakeroot", "sudo") for word in argv[:start]):
            shell.process.user = ROOT
        elif start:
            shell.process.unset_means = unknown(f"a variable that `{to_text(argv[0])}` may set")
        with suppress(Unmodelled, FileError):
            return shell.subshell(lambda: scripts.run_shell(shell, argv[start:], locate))
    return shell.subshell(lambda: shell.launch(argv))
