"""What each action does to the runner. One that is not known may make any file and set any variable."""

import json
import posixpath
import re
from collections.abc import Callable
from dataclasses import replace

from imagegen.inputs.workflows.actions.building import list_bake_targets, model_of
from imagegen.inputs.workflows.actions.call import Call, Outputs
from imagegen.inputs.workflows.actions.metadata import metadata
from imagegen.inputs.workflows.events import WORKSPACE
from imagegen.inputs.workflows.runner.machine import Script
from imagegen.inputs.workflows.values import Partial
from imagegen.machine.values import is_known, unknown
from imagegen.yaml_text import parse_document

_CHANGES_NOTHING = re.compile(
    r"docker/.*|actions/(setup-.*|upload-artifact|attest.*|create-github-app-token)|step-security/harden-runner"
    r"|.*(disk-space|build-space|disk-cleanup|cosign|login|changed-files|setup-docker).*"
)


def _checkout(call: Call) -> Outputs:
    workspace, named = call.runner.workspace, call.text("repository").lower()
    folder = posixpath.normpath(posixpath.join(WORKSPACE, call.text("path")))
    own = call.github("repository").lower()
    if named and named != own and is_known(named) and (is_known(own) or call.text("path")):
        workspace.bring_other(folder, f"the checkout of {named}")
    elif is_known(folder):
        workspace.check_out(folder)
    workspace.has_history |= call.text("fetch-depth") == "0"
    if call.text("submodules") not in ("", "false"):
        workspace.may_gain_files("the checkout of submodules")
    if call.text("ref") not in (
        "",
        *map(call.github, ("sha", "ref", "ref_name", "head_ref", "event.repository.default_branch")),
    ):
        workspace.may_gain_files("the checkout of another commit")
    return Partial(call.name, {"commit": call.github("sha")})


def _brings_files(call: Call) -> Outputs:
    call.runner.workspace.may_gain_files(call.action)
    if call.action.endswith("download-artifact") and (folder := call.text("path")) not in ("", ".", "./"):
        call.runner.workspace.may_fill(posixpath.normpath(posixpath.join(WORKSPACE, folder)), call.action)
    return call.unknown_outputs


def _github_script(call: Call) -> Outputs:
    for name in re.findall(r"exportVariable\(\s*['\"`](\w+)", call.text("script")):
        call.runner.env[name] = unknown(f"env.{name}")
    if re.search(r"writeFile|exec", call.text("script")):
        call.runner.workspace.may_gain_files(call.action)
    return Partial(call.name, cause="what the JavaScript of actions/github-script computes")


def _paths_filter(call: Call) -> Outputs:
    """Some push changes every path, so each filter counts."""
    text = call.text("filters")
    if "\n" not in text and (
        file := call.runner.workspace.files.find(posixpath.normpath(f"{WORKSPACE}/{text}"))
    ):
        text = file.content
    names = re.findall(r"""(?m)^['"]?([\w./-]+)['"]?:""", text)
    return Partial(call.name, {"changes": json.dumps(names)} if names else {})


def _change_case(call: Call) -> Outputs:
    text = call.text("string")
    return {"lowercase": text.lower(), "uppercase": text.upper(), "capitalized": text.capitalize()}


def _runs_command(call: Call) -> Outputs:
    script = Script(call.text("command", "cmd"), "bash", call.text("current_path"))
    return call.runner.run(script, call.scope, call.builder)


def _retries_action(call: Call) -> Outputs:
    if not call.text("action"):
        return _runs_command(call)
    given = parse_document(call.text("with"), call.builder.step.file).mapping()
    inputs = {key.lower(): node.value.strip() for key, node in given.items() if isinstance(node.value, str)}
    run_action(replace(call, uses=call.text("action"), inputs=inputs))
    return call.unknown_outputs


def _yq(call: Call) -> Outputs:
    script = f'{{ echo "result<<END"; echo "$(\n{call.text("cmd")}\n)"; echo END; }} >> "$GITHUB_OUTPUT"'
    return call.runner.run(Script(script), call.scope, call.builder)


_MODELS: dict[str, Callable[[Call], Outputs]] = {
    **dict.fromkeys(("actions/download-artifact", "actions/cache", "actions/cache/restore"), _brings_files),
    **dict.fromkeys(("nick-fields/retry", "nick-invision/retry"), _runs_command),
    **dict.fromkeys(
        ("aszc/change-string-case-action", "entepotenz/change-string-case-action-min-dependencies"),
        _change_case,
    ),
    "actions/checkout": _checkout,
    "docker/bake-action/subaction/list-targets": list_bake_targets,
    "docker/bake-action/subaction/matrix": list_bake_targets,
    "actions/github-script": _github_script,
    "crazy-max/ghaction-docker-meta": metadata,
    "docker/metadata-action": metadata,
    "dorny/paths-filter": _paths_filter,
    "mikefarah/yq": _yq,
    "wandalen/wretry.action": _retries_action,
}


def run_action(call: Call) -> Outputs:
    if model := _MODELS.get(call.action) or model_of(call.uses, call.inputs):
        return model(call)
    if not _CHANGES_NOTHING.fullmatch(call.action):
        call.runner.workspace.may_gain_files(call.action)
        call.runner.has_other_env = True
    return call.unknown_outputs
