"""yq, as mikefarah's on GitHub's runners, by yaqpy."""

from collections.abc import Sequence
from functools import partial

from imagegen.inputs.workflows.runner.queries import Outcome, StandIns, ask, despite_unknowns, named_variables
from imagegen.inputs.workflows.values import from_shell
from imagegen.machine.marked import from_marked
from imagegen.shell.interface import Shell
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import PIPE_FOLDER

MAX_LOADED_FILES = 50


def _file(shell: Shell, name: str) -> str | None:
    """Most words that are tried are expressions, so a file counts only if it is certainly there."""
    found = shell.find(name)
    is_there = name.startswith(PIPE_FOLDER) or (found and found.kind == "file")
    return from_shell(shell.read_file(name)) if is_there else None


def _run(
    shell: Shell,
    words: list[str],
    files: dict[str, str | None],
    variables: dict[str, str],
    stand_ins: StandIns,
) -> Outcome:
    for _ in range(MAX_LOADED_FILES):
        answer = ask(
            "yq",
            argv=list(map(stand_ins.put, words)),
            files={name: text and stand_ins.data(text) for name, text in files.items()},
            env={name: stand_ins.put(value) for name, value in variables.items()},
        )
        if (name := answer.get("needs")) is None:
            return Outcome(answer["output"], answer["status"], answer["written"])
        files[name] = from_shell(shell.read_file(from_marked(name)))
    raise Unmodelled(f"the output of `yq`, which reads more than {MAX_LOADED_FILES} files")


def yq(shell: Shell, argv: Sequence[str]) -> int:
    words = list(map(from_shell, argv[1:]))
    files = {from_shell(word): text for word in argv[1:] if (text := _file(shell, word)) is not None}
    sources = [text for name, text in files.items() if name.endswith(".yq") or "envsubst" in " ".join(words)]
    environment = named_variables(shell.process.environment(), " ".join([*words, *sources]))
    variables = {name: from_shell(value) for name, value in environment.items()}
    outcome = despite_unknowns(
        partial(_run, shell, words, dict(files), variables), [*words, *variables.values()]
    )
    shell.write(from_marked(outcome.output))
    for name, text in outcome.written.items():
        shell.write_to(shell.open_for_writing(from_marked(name)), from_marked(text))
    return outcome.status
