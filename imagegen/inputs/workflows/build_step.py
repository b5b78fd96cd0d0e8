"""One docker/build-push-action step, as the builds that it starts."""

import csv
import io
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from imagegen import codes
from imagegen.check.model import Build
from imagegen.document import Node
from imagegen.files import read_text
from imagegen.findings import Finding, Kind
from imagegen.inputs.builds import cell_name, parse_platforms
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.values import gaps, shown

_GIT_CONTEXT = re.compile(r"\{\{\s*defaultContext\s*\}\}:?(.*)")
_EDITS = r"(\bsed\b[^\n|;&]*\s-i[^\n|;&]*|>\s*|\b(?:tee|patch|cp|mv)\b[^\n|;&]*\s)[^\s|;&]*"


@dataclass(frozen=True)
class Known:
    """What the user says in place of the workflow."""

    build_args: Mapping[str, str]
    platforms: Sequence[str]


@dataclass
class Workspace:
    """What a job's earlier steps have done to the folder that it builds in."""

    root: Path
    checkout: str = ""
    """The folder that the repository was checked out into."""
    scripts: list[str] = field(default_factory=list)
    has_other_files: bool = False

    def local(self, path: str) -> Path:
        """A path of the runner's, as the path of the same file here."""
        return self.root / os.path.relpath(path, self.checkout or ".")


def builds_of_step(step: Node, scope: Scope, workspace: Workspace, known: Known) -> list[Build]:
    given = {key.lower(): node for key, node in step.mapping().get("with", Node(None)).mapping().items()}
    inputs = {key: scope.text(given.get(key)) for key in ("context", "file", "platforms", "target")}
    if known.platforms:
        inputs["platforms"] = ",".join(known.platforms)
    for key, text in inputs.items():
        if "\0" in text:
            raise given[key].error(f"`{key}` holds a NUL character")
        if gaps(text):
            message = f"`{key}` is {shown(text)}, which is known only when the workflow runs"
            fix = "give it with --platform" if key == "platforms" else "check that build with -f"
            return [scope.stopped(given[key], codes.UNEVALUATED_EXPRESSION, message, fix)]
    if re.match(r"\w+://|git@", inputs["context"]):
        message = f"the context {inputs['context']} is another repository"
        return [scope.stopped(given["context"], codes.UNREAD_BUILD, message, "check a clone of it with -f")]
    context, dockerfile = _paths(inputs["context"], inputs["file"], workspace)
    if unread := _unread_dockerfile(given.get("file", step), dockerfile, scope, workspace):
        return [unread]
    try:
        platforms = parse_platforms(inputs["platforms"]) or [scope.platform]
    except ValueError as error:
        return [scope.stopped(given["platforms"], codes.UNREAD_BUILD, str(error))]
    arguments, findings = _build_args(given.get("build-args", Node(None)), scope, known.build_args)
    text = read_text(dockerfile)
    if contexts := scope.text(given.get("build-contexts")):
        findings += _replaced_images(
            given["build-contexts"], contexts, [text, *filter(None, arguments.values())]
        )
    return [
        Build(
            id=cell_name(scope.words, platform),
            dockerfile=text,
            path=str(dockerfile),
            platform=platform,
            values=scope.values,
            context=context,
            build_args=arguments,
            target=inputs["target"] or None,
            findings=(*scope.findings, *findings),
        )
        for platform in platforms
    ]


def _paths(context: str, file: str, workspace: Workspace) -> tuple[Path, Path]:
    """In the default context, which is the repository by git, `file` is relative to the context."""
    if (from_git := _GIT_CONTEXT.fullmatch(context)) or not context:
        folder = workspace.root / (from_git[1] if from_git else "")
        dockerfile = folder / (file or "Dockerfile")
    else:
        folder = workspace.local(context)
        dockerfile = workspace.local(file) if file else folder / "Dockerfile"
    return Path(os.path.normpath(folder)), Path(os.path.normpath(dockerfile))


def _unread_dockerfile(node: Node, path: Path, scope: Scope, workspace: Workspace) -> Build | None:
    settle = "make the file as the workflow does, and check it with -f"
    if not path.resolve().is_relative_to(workspace.root.resolve()):
        return scope.stopped(node, codes.UNREAD_BUILD, f"{path} is outside the repository", settle)
    if not path.is_file():
        if workspace.scripts or workspace.has_other_files:
            return scope.stopped(
                node, codes.UNREAD_BUILD, f"{path} is not here; an earlier step may make it", settle
            )
        return scope.stopped(node, codes.MISSING_DOCKERFILE, f"there is no {path}", kind=Kind.ERROR)
    if any(
        re.search(rf"{_EDITS}{re.escape(path.name)}[\"']?\s*($|[;&|])", s, re.M) for s in workspace.scripts
    ):
        return scope.stopped(node, codes.UNREAD_BUILD, f"an earlier step changes {path}", settle)
    return None


def _entries(text: str) -> list[str]:
    """The action reads a list as CSV, so quotes around a whole entry go and all others stay."""
    rows = csv.reader(io.StringIO(text, newline=""))
    return [entry for row in rows if (entry := ",".join(row).strip())]


def _build_args(
    node: Node, scope: Scope, overrides: Mapping[str, str]
) -> tuple[dict[str, str | None], list[Finding]]:
    arguments: dict[str, str | None] = {}
    findings = []
    try:
        entries = _entries(scope.text(node))
    except csv.Error as error:
        raise node.error(f"`build-args` cannot be read: {error}") from error
    for entry in entries:
        name, equals, value = entry.partition("=")
        if gaps(name):
            message = f"`build-args` holds {shown(entry)}, which may set any build argument"
            fix = "name each argument in the workflow, or check that build with -f"
            findings.append(
                Finding(Kind.UNKNOWN, codes.UNEVALUATED_EXPRESSION, message, node.file, node.line, fix)
            )
            continue
        if not equals:
            if name not in scope.env:
                continue
            value = scope.env[name]
        arguments[name] = None if gaps(value) else value
        if gaps(value) and name not in overrides:
            # Only a note: the verdict turns unknown where an image or an apt command needs the value.
            message = f"{name} is {shown(value)}, which is known only when the workflow runs"
            fix = f"if the verdict turns on it, give it with --build-arg {name}=VALUE"
            findings.append(
                Finding(Kind.NOTE, codes.UNEVALUATED_EXPRESSION, message, node.file, node.line, fix)
            )
    return {**arguments, **overrides}, findings


def _replaced_images(node: Node, contexts: str, texts: list[str]) -> list[Finding]:
    names = [line.partition("=")[0].strip() for line in contexts.split("\n") if line.strip()]
    return [
        Finding(
            Kind.UNKNOWN, codes.UNREAD_BUILD, f"`build-contexts` replaces {shown(name)}", node.file, node.line
        )
        for name in names
        if gaps(name)
        or any(re.search(rf"(?im)(^|^\s*FROM\s.*){re.escape(name)}(\s|$)", text) for text in texts)
    ]
