"""git and date as a runner has them, and what is assumed of its programs that have no model."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from imagegen.inputs.workflows.events import WORKSPACE
from imagegen.inputs.workflows.reach import BUILDS
from imagegen.inputs.workflows.runner.builder import Builder
from imagegen.inputs.workflows.runner.step_files import Entries
from imagegen.inputs.workflows.values import from_shell
from imagegen.machine.doubts import Doubt
from imagegen.machine.paths import Under
from imagegen.machine.values import PRESUMED, Status, is_known, to_text, unknown
from imagegen.report.escape import shortened
from imagegen.shell.interface import Shell
from imagegen.shell.programs import opaque
from imagegen.shell.programs.arguments import write_lines
from imagegen.shell.signals import Unmodelled

_INTERPRETERS = re.compile(
    r"python[\d.]*|node|bun|deno|ruby|perl|uvx?|poetry|pixi|npx|tsx|ts-node|pwsh|ssh|parallel"
)
_STARTS_PROGRAMS = re.compile(
    r"subprocess|system\(|popen|exec|spawn|\.build\(|\bsh\b|\brun\(|\$`|^#!.*sh$", re.I | re.M
)
_TASK_RUNNERS = ("just", "task", "make")
_LEAVES_THE_WORKSPACE = re.compile(
    r"docker.*|podman|buildah|apt.*|dpkg|snap|systemctl|service|pip[\d.]*|df|du|free|date|sleep|ls|nproc|lscpu|uname|id"
    r"|cosign|skopeo|crane|regctl|git|jq|yq|grep|awk|cut|tr|sort|head|tail|wc|echo|printf|env|swapoff|rm|chown|base64|sha\d+sum"
)
_GIT_WRITES = re.compile("am|apply|archive|checkout|cherry-pick|clone|lfs|merge|pull|submodule|switch")
_CHANGES_FILES = re.compile(r"-\w*i|--in-?place")


def _command(argv: Sequence[str]) -> str:
    text = " ".join(" ".join(map(to_text, [posixpath.basename(argv[0]), *argv[1:]])).split())
    text = text.replace(f"{WORKSPACE}/", "")
    return f"`{shortened(text, 80)}`"


def unmodelled(shell: Shell, argv: Sequence[str], reason: str | None) -> Status:
    """It succeeds and prints something unknown. What it may write is noted apart from the files."""
    builder, name = shell.service(Builder), posixpath.basename(argv[0])
    for index, word in enumerate(argv[1:-1], 1):
        if (
            word in ("docker", "podman", "buildah")
            and argv[index + 1] in ("build", "buildx", "bud")
            and name != "echo"
        ):
            return shell.launch(argv[index:])  # Behind a wrapper, such as one that retries.
    own = shell.find(argv[0]) if "/" in argv[0] else None
    if _INTERPRETERS.fullmatch(name) or (own and own.origin) or name in _TASK_RUNNERS or not is_known(name):
        _note_program(shell, argv, builder)
    if not _LEAVES_THE_WORKSPACE.fullmatch(name):
        builder.workspace.may_gain_files(f"`{to_text(name)}`")
    if name == "patch" or any(map(_CHANGES_FILES.match, argv[1:]) if name in (*opaque.EDITORS, "yq") else ()):
        opaque.spoil_edited_files(shell, argv, f"`{name}`")
    shell.doubt = reason or f"whether {_command(argv[:3])} succeeds"
    shell.write(unknown(reason or f"the output of {_command(argv)}") + "\n")
    return PRESUMED


def _note_program(shell: Shell, argv: Sequence[str], builder: Builder) -> None:
    """A program of the repository's in another language may set outputs and variables, and build."""
    files = [file.content for word in argv if (file := shell.find(word)) and file.kind == "file"]
    text, name = "\n".join([" ".join(argv), shell.peek(), *files]), posixpath.basename(argv[0])
    shell.service(Entries).doubt = f"the output of {_command(argv)}"
    if "GITHUB_ENV" in text and (path := shell.process.value("GITHUB_ENV")):
        shell.write_to(
            shell.open_for_writing(path, append=True), unknown(f"what {_command(argv)} sets") + "\n"
        )
    directory = shell.process.directory
    is_here = is_known(directory) and builder.workspace.on_host(directory) and shell.files.listing(directory)
    is_task = (
        is_here
        and name in _TASK_RUNNERS
        and re.search("docker|image|container|bake|build|push|publish", " ".join(argv[1:]))
    )
    if (
        (BUILDS.search(text) and (not files or _STARTS_PROGRAMS.search(text)))
        or (is_task and builder.session.reach.may_build(name))
        or (not is_known(name) and "build" in argv)
    ):
        builder.unread(
            f"{_command(argv)} builds images, and is not followed", "check its Dockerfiles with -f"
        )


def date(shell: Shell, argv: Sequence[str]) -> int:
    shape = [word for word in argv if word.startswith("+")]
    return write_lines(shell, [unknown(f"the output of {_command(['date', *shape])}")])


def git(shell: Shell, argv: Sequence[str]) -> Status:
    builder, words = shell.service(Builder), list(argv[1:])
    directory = shell.path(words[1]) if words[:1] == ["-C"] and words[1:] else shell.process.directory
    words = words[2:] if words[:1] == ["-C"] else words
    operands = [word for word in words[1:] if not word.startswith("-")]
    builder.workspace.has_history |= words[:1] == ["fetch"] and "--unshallow" in words
    if words[:1] == ["clone"]:
        _clone(shell, operands)
    if words and _GIT_WRITES.fullmatch(words[0]):
        builder.workspace.may_gain_files(f"`git {words[0]}`")
    here = builder.workspace.on_host(directory) if is_known(directory) else None
    if here is None or shell.files.doubt_about(directory):
        raise Unmodelled
    if words[:1] == ["ls-files"] and len(operands) == len([word for word in words[1:] if word != "--"]):
        names = [posixpath.relpath(path, directory) for path in _walk(shell, directory)]
        return write_lines(
            shell,
            [
                name
                for name in names
                if any(
                    fnmatchcase(name, each) or name.startswith(each.rstrip("/") + "/")
                    for each in operands or ["*"]
                )
            ],
        )
    top = builder.workspace.on_runner(builder.session.repository.root, directory)
    return write_lines(shell, [_answer(" ".join(words), builder, top)])


def _answer(question: str, builder: Builder, top: str) -> str:
    github = builder.scope.contexts["github"].known
    commit = github["sha"]
    question = question.replace(commit, "HEAD").replace(" --verify", "")
    if question.startswith("describe") and builder.workspace.has_history and github.get("ref_type") != "tag":
        options = re.sub(r"(--match|--exclude) ", r"\1=", question).split()[1:]
        if description := builder.session.project.git.described(
            [each for each in options if each not in ("--always", "--dirty", "HEAD")]
        ):
            return description
    if question == "rev-parse --show-toplevel":
        return top
    if question in ("rev-parse --abbrev-ref HEAD", "branch --show-current") and github.get(
        "ref", ""
    ).startswith("refs/heads/"):
        return str(github["ref_name"])
    short = re.fullmatch(
        r"rev-parse --short(?:=(\d\d?))? HEAD|log (?:-1|-n ?1) --(?:format=|pretty=(?:format:)?)%h", question
    )
    if short or re.fullmatch(
        r"rev-parse HEAD|log (?:-1|-n ?1) --(?:format=|pretty=(?:format:)?)%H", question
    ):
        return str(commit[: int(short[1] or 7)] if short else commit)
    raise Unmodelled


def _clone(shell: Shell, operands: Sequence[str]) -> None:
    address = next((index for index, word in enumerate(operands) if "://" in word or "@" in word), None)
    if address is not None:
        name = operands[address].rstrip("/").rpartition("/")[2].removesuffix(".git")
        is_last = address == len(operands) - 1
        folder = shell.path(name if is_last else operands[-1])
        if is_known(folder) and not shell.files.listing(folder):
            doubt = Doubt(f"the clone of {from_shell(name)}", Under((folder,)), changes=False)
            shell.files = shell.files.with_directory(folder).doubting(doubt)


def _walk(shell: Shell, directory: str) -> Iterator[str]:
    for name in shell.files.listing(directory):
        shell.budget.spend()
        if (file := shell.files.entry(path := f"{directory}/{name}")) and file.kind == "directory":
            yield from _walk(shell, path)
        else:
            yield path
