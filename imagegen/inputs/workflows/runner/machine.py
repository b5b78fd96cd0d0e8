"""Running a step's script in the shell model."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from importlib import import_module
from typing import NamedTuple

from imagegen import codes
from imagegen.findings import Finding
from imagegen.image.base import DEFAULT_PATH
from imagegen.inputs.workflows.events import WORKSPACE
from imagegen.inputs.workflows.runner import docker, tools
from imagegen.inputs.workflows.runner.builder import Builder
from imagegen.inputs.workflows.runner.step_files import Entries, joined_entries, read_entries
from imagegen.inputs.workflows.runner.workspace import TEMP, Snapshot, Workspace
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.session import Session
from imagegen.inputs.workflows.values import Partial, as_text, from_shell
from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Edits
from imagegen.machine.machine import Machine, System
from imagegen.machine.marked import from_marked
from imagegen.machine.paths import normalised
from imagegen.machine.values import Place, Status, unknown
from imagegen.shell.budget import Budget
from imagegen.shell.interface import Outside, Program, Shell
from imagegen.shell.route import MAX_ROUTES
from imagegen.shell.run.routes import Ending, explore
from imagegen.shell.state import Process

MAX_OTHER_ROUTES = 8
"""Of a step that builds nothing."""
MAX_SIDE_COMMANDS = 2000
"""Of a step that passes nothing on either, and so can at most change files."""
MAX_KEPT_SCRIPTS = 1024

_STEP_FILES = {
    name: f"{TEMP}/{name.lower()}" for name in ("GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH", "PRINTED")
}
_GITHUB_VARIABLES = {
    f"GITHUB_{key.upper()}": key
    for keys in (
        ("action_path", "actor", "api_url", "base_ref", "event_name", "head_ref", "job", "ref", "ref_name"),
        ("ref_type", "repository", "repository_owner", "run_attempt", "run_id", "run_number", "server_url"),
        ("sha", "workflow", "workspace"),
    )
    for key in keys
}
_shell_value = lru_cache(maxsize=1024)(from_marked)


def _on_demand(module: str, name: str) -> Program:
    def run(shell: Shell, argv: Sequence[str]) -> Status:
        program: Program = getattr(import_module(f"{__package__}.{module}"), name)
        return program(shell, argv)

    return run


_PROGRAMS: dict[str, Program] = {
    **docker.PROGRAMS,
    "date": tools.date,
    "git": tools.git,
    "jq": _on_demand("jq", "jq"),
    "make": _on_demand("make.program", "make"),
    "yq": _on_demand("yq", "yq"),
}


class Script(NamedTuple):
    text: str
    shell: str = ""
    directory: str = ""


class _State(NamedTuple):
    workspace: Snapshot
    env: tuple[tuple[str, str], ...]
    has_other_env: bool
    path: str


class Runner:
    """What lasts from one step of a job to the next."""

    def __init__(self, session: Session, platform: str) -> None:
        self.workspace = Workspace(session.repository, session.tree, session.first_files)
        self.env: dict[str, str] = {}
        """What steps have written to `$GITHUB_ENV`."""
        self.has_other_env = False
        self._path = DEFAULT_PATH
        self._architecture = platform.removeprefix("linux/")
        arch = "ARM64" if self._architecture == "arm64" else "X64"
        self.context = Partial("runner", {"os": "Linux", "arch": arch, "temp": TEMP})

    def run(self, script: Script, scope: Scope, builder: Builder) -> Mapping[str, str] | Partial:
        """Gives the step's outputs. The jobs of a matrix share a script that builds and renames nothing."""
        variables, session, step = self._variables(script.text, scope), builder.session, builder.step
        before = (self._architecture, self._state(), *variables.items())
        key = (script, step.file, step.line, "id" in step.mapping(), before)
        if key in session.scripts:
            outputs, (workspace, env, self.has_other_env, self._path) = session.scripts[key]
            self.workspace.restore(workspace)
            self.env = dict(env)
            return outputs
        outputs = self._follow(script, variables, builder)
        if not (builder.has_answered or builder.has_renamed):
            if len(session.scripts) >= MAX_KEPT_SCRIPTS:
                session.scripts.clear()
            session.scripts[key] = outputs, self._state()
        return outputs

    def _state(self) -> _State:
        return _State(self.workspace.snapshot(), tuple(self.env.items()), self.has_other_env, self._path)

    def _follow(
        self, script: Script, given: Mapping[str, str], builder: Builder
    ) -> Mapping[str, str] | Partial:
        """The job goes on after a failure, which may be the model's own."""
        variables = {name: _shell_value(value) for name, value in given.items()}
        directory = normalised(WORKSPACE, from_marked(script.directory))
        process = Process(
            {**variables, "PWD": directory}, set(variables), directory, bash=True, name=f"{TEMP}/step.sh"
        )
        # What is printed keeps the ways of an unknown condition apart, so it is kept only if it may count.
        has_id, sets_env = "id" in builder.step.mapping(), "GITHUB_ENV" in script.text
        if has_id and ("set-output" in script.text or "GITHUB_OUTPUT" not in script.text):
            process.descriptors = {1: _STEP_FILES["PRINTED"]}
        may_build = builder.session.reach.may_build(script.text)
        files = self.workspace.files.with_frame(Edits(dict.fromkeys(_STEP_FILES.values(), File("file"))))
        by_programs = Entries()
        endings = explore(
            Machine(files, System(self._architecture)),
            process,
            Outside((), _PROGRAMS, {Builder: builder, Entries: by_programs}, tools.unmodelled),
            Place(builder.step.file, builder.step.line or 1),
            partial(_start, script),
            Budget(builder.session.budget, None if may_build or has_id or sets_env else MAX_SIDE_COMMANDS),
            sample=MAX_ROUTES if may_build else MAX_OTHER_ROUTES,
        )
        builder.session.event_uses.is_read |= "GITHUB_EVENT_NAME" in process.read
        passed = [ending for ending in endings if not ending.status and not _why_given_up(ending)]
        trouble = "" if passed else _why_given_up(endings[0]) or _why_failed(endings[0])
        if trouble and not builder.has_answered and may_build:
            builder.unread(trouble, "check its Dockerfiles with -f")
        if not passed and _why_given_up(endings[0]):
            endings = [_with_unfinished_files(endings[0], files)]
        outputs = self._take(passed or endings, trouble, sets_env or not _why_given_up(endings[0]))
        doubt = outputs.doubt or (trouble and f"a step of which {trouble}") or by_programs.doubt
        return Partial("the step's outputs", outputs.values, doubt) if doubt else outputs.values

    def _take(self, endings: Sequence[Ending], trouble: str, sets_env: bool) -> Entries:
        reason = next((guess[1] for ending in endings if (guess := ending.machine.trace.guess)), "the run")

        env = joined_entries([read_entries(_text(each, "GITHUB_ENV")) for each in endings], reason)
        self.env |= env.values
        self.has_other_env |= bool(env.doubt or (trouble and sets_env))
        self._path = ":".join([*reversed(_text(endings[0], "GITHUB_PATH").split()), self._path])
        machine = endings[0].machine.with_trace(log=())
        for other in endings[1:]:
            machine = machine.joined(other.machine.with_trace(log=()), reason, exactly=False) or machine
        self.workspace.take(machine.files)
        outputs = [read_entries(_text(each, "GITHUB_OUTPUT"), _text(each, "PRINTED")) for each in endings]
        return joined_entries(outputs, reason)

    def _variables(self, text: str, scope: Scope) -> dict[str, str]:
        github = scope.contexts["github"].known
        variables = {
            **{
                name: as_text(github[key]) if key in github else unknown(f"github.{key}")
                for name, key in _GITHUB_VARIABLES.items()
            },
            **{f"RUNNER_{key.upper()}": value for key, value in self.context.known.items()},
            **{name: path for name, path in _STEP_FILES.items() if name.startswith("GITHUB")},
            "CI": "true",
            "GITHUB_ACTIONS": "true",
            "GITHUB_STEP_SUMMARY": "/dev/null",
            "GITHUB_STATE": "/dev/null",
            "HOME": "/home/runner",
            "USER": "runner",
            "PATH": self._path,
            "GITHUB_EVENT_PATH": "/etc/event.json",
            **scope.env,
        }
        if isinstance(scope.contexts["env"], Partial):
            variables = {name: unknown(f"env.{name}") for name in _given_from_outside(text)} | variables
        return variables


@lru_cache(maxsize=1024)
def _given_from_outside(script: str) -> Sequence[str]:
    """The variables that it uses with no default, and never sets."""
    used = set(re.findall(r"\$(?:\{(?=\w+[},^%#/]))?([A-Z][A-Z0-9_]*)\b", script)) - {"PWD"}
    return [
        name
        for name in sorted(used)
        if not re.search(rf"(?<![$\w{{]){name}\+?=(?!\"?\$\{{?{name}\b)", script)
    ]


def _start(script: Script, shell: Shell) -> Status:
    text, program = from_marked(script.text), (script.shell.split() or ["bash"])[0].rpartition("/")[2]
    if program not in ("bash", "sh", "zsh"):
        return shell.launch([program, "-c", text])
    child = shell.process.started(shell.process.name, bash=True)
    has_errexit = "{0}" not in script.shell or re.search(r" -\w*e", script.shell)
    child.options |= {"errexit"} if has_errexit else set()
    child.options |= {"pipefail"} if script.shell == "bash" or "pipefail" in script.shell else set()
    return shell.within(child, lambda: shell.run_text(text))


def _text(ending: Ending, name: str) -> str:
    file = ending.machine.files.find(_STEP_FILES[name])
    return from_shell(file.content) if file else ""


def _with_unfinished_files(ending: Ending, before: FileSystem) -> Ending:
    """The rest of a step that was given up may have gone on to change what it had written."""
    files, rest = ending.machine.files, unknown("a file of a step that was not followed to its end")
    written = {path for frame in files.frames() if isinstance(frame, Edits) for path in frame.written}
    unfinished = {
        path: file._replace(content=rest)
        for path in written.difference(_STEP_FILES.values())
        if (file := files.written_file(path)) and file != before.written_file(path)
    }
    return ending._replace(machine=ending.machine.with_files(files.with_frame(Edits(unfinished))))


def _why_given_up(ending: Ending) -> str:
    findings = (event.what for event in ending.machine.trace.log if isinstance(event.what, Finding))
    causes = (finding.message for finding in findings if finding.code == codes.STEP_NOT_FOLLOWED)
    return next(causes, "").replace("the build runs", "the workflow runs")


def _why_failed(ending: Ending) -> str:
    cause = f": {ending.complaint[1]}" if ending.complaint else ""
    return f"the script stops with status {ending.status}{cause}"
