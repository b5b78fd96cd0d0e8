"""The actions that build images."""

import json
import posixpath
import re
from collections.abc import Callable, Collection

from imagegen.inputs.workflows.actions.call import Call, Outputs
from imagegen.inputs.workflows.events import WORKSPACE
from imagegen.inputs.workflows.runner.builder import Request
from imagegen.inputs.workflows.runner.workspace import BY_GIT
from imagegen.inputs.workflows.values import Partial
from imagegen.machine.values import unknown

_GIT_CONTEXT = re.compile(r"\{\{\s*defaultContext\s*\}\}:?(.*)")
_ONLY_READS_DOCKERFILES = re.compile(
    r"lint|scan|trivy|snyk|grype|scout|dive|sbom|kics|checkov|description|updat"
)


def _from_git(call: Call, source: str) -> str | None:
    """The folder that a context names, if that is the repository by git and not the runner's files."""
    own = rf"https://github\.com/{re.escape(call.github('repository'))}(?:\.git)?(?:#[^:]*)?:?(.*)"
    match = _GIT_CONTEXT.fullmatch(source or "{{defaultContext}}") or re.fullmatch(own, source)
    return posixpath.join(BY_GIT, match[1]) if match else None


def _build_push(call: Call) -> Outputs:
    """In the default context `file` is relative to the context, and otherwise to the workspace."""
    context = call.text("context", "path")
    folder = _from_git(call, context)
    tags = call.items("tags")
    images = [*re.findall(r'\bname=([^,"\s]+)', call.text("outputs")), *tags]
    digest = "sha256:" + unknown(
        f"the digest of {'-'.join(call.scope.words)} at line {call.builder.step.line}"
    )
    request = Request(
        context="." if folder else context,
        dockerfile=call.text("file", "dockerfile"),
        arguments=call.entries("build-args") or call.items("build_args"),
        target=call.text("target"),
        platforms=",".join(call.items("platforms")),
        tags=tags,
        contexts=call.entries("build-contexts"),
        digests=[f"{re.sub(r':[^/]*$', '', image)}@{digest}" for image in images],
        by_action=True,
    )
    if call.text("call") in ("", "build") and call.text("setup-only") != "true":
        call.builder.build(request, call.runner.workspace.files, folder or WORKSPACE, call.scope.env)
    return Partial(call.name, {"digest": digest})


def _bake(call: Call) -> Outputs:
    source, files = call.text("source"), call.items("files")
    is_by_git = source or not (
        call.text("workdir") or any(name.startswith(("cwd://", "/")) for name in files)
    )
    folder = _from_git(call, source) if is_by_git else None
    if folder is None and re.match(r"\w+://|git@", source):
        call.builder.unread(f"the source {source} is another repository", "check a clone of it")
        return call.unknown_outputs
    call.builder.bake(
        call.runner.workspace.files,
        folder or posixpath.join(WORKSPACE, call.text("workdir"), source),
        files,
        call.items("targets", "target"),
        {**call.scope.env, **dict(line.partition("=")[::2] for line in call.entries("vars"))},
        call.entries("set"),
    )
    return call.unknown_outputs


def list_bake_targets(call: Call) -> Outputs:
    """bake-action's subactions, which give a job for each target."""
    folder, files = posixpath.join(WORKSPACE, call.text("workdir")), call.runner.workspace.files
    targets = call.builder.bake_targets(
        files, folder, call.items("files"), call.items("target"), call.scope.env
    )
    if not targets:
        return call.unknown_outputs
    jobs = [{"target": name} for name in targets]
    if "platforms" in call.items("fields"):
        jobs = [
            {"target": name, "platforms": each} for name in targets for each in targets[name]["platforms"]
        ]
    return Partial(call.name, {"targets": json.dumps(list(targets)), "matrix": json.dumps(jobs)})


def _buildah(call: Call) -> Outputs:
    image, tags = call.text("image"), call.items("tags") or ["latest"]
    names = [tag if ":" in tag else f"{image}:{tag}" for tag in tags]
    platforms = call.items("platforms", "platform") or [
        f"linux/{arch}" for arch in call.items("archs", "arch")
    ]
    target = re.search(r"--target[=\s]+(\S+)", call.text("extra-args"))
    for dockerfile in call.items("containerfiles", "dockerfiles"):
        request = Request(
            call.text("context") or ".",
            dockerfile,
            call.lines("build-args"),
            target[1] if target else "",
            ",".join(platforms),
            names,
            uses_buildkit=False,
        )
        call.builder.build(request, call.runner.workspace.files, WORKSPACE, call.scope.env)
    return Partial(call.name, {"image": image, "tags": " ".join(tags), "image-with-tag": names[0]})


def _publisher(call: Call) -> Outputs:
    """Smaller actions that wrap `docker build`, and differ in little but the names of their inputs."""
    folder = posixpath.join(WORKSPACE, call.text("workdir"))
    image = "/".join(filter(None, (call.text("registry"), call.text("image", "name"))))
    request = Request(
        call.text("context", "directory") or ".",
        call.text("dockerfile", "file"),
        [
            entry
            for line in call.lines("buildargs", "build-args")
            for entry in re.split(r",\s*(?=\w+(?:=|,|$))", line)
        ],
        call.text("target"),
        ",".join(call.items("platform", "platforms")),
        [tag if ":" in tag else f"{image}:{tag}" for tag in call.items("tags")],
        uses_buildkit="kaniko" not in call.action,
    )
    call.builder.build(request, call.runner.workspace.files, folder, call.scope.env)
    return call.unknown_outputs


def _other(call: Call) -> Outputs:
    call.builder.unread(
        f"this step builds with {call.action}, whose inputs are not known", "check its Dockerfile with -f"
    )
    return call.unknown_outputs


def model_of(uses: str, inputs: Collection[str]) -> Callable[[Call], Outputs] | None:
    action = uses.partition("@")[0].lower()
    if action.endswith("/build-push-action"):
        return _build_push
    if action.endswith("/bake-action"):
        return _bake
    if action == "redhat-actions/buildah-build":
        return _buildah
    if action in (
        "mr-smithers-excellent/docker-build-push",
        "elgohr/publish-docker-github-action",
        "int128/kaniko-action",
    ):
        return _publisher
    names = {name.lower().replace("_", "-") for name in inputs}
    has_dockerfile = {"dockerfile", "dockerfile-path", "docker-file", "containerfile", "build-args"} & names
    return _other if has_dockerfile and not _ONLY_READS_DOCKERFILES.search(action) else None


def starts_builds(uses: str, inputs: Collection[str]) -> bool:
    return model_of(uses, inputs) is not None
