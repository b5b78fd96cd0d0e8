"""What the templates of a workflow see of its matrix files."""

import json
import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from imagegen.errors import InputError
from imagegen.generate.jobs.layout import (
    SECRET_PREFIX,
    build_kind,
    level_of,
    shard_names,
    tests_of,
    workflow_path,
)
from imagegen.generate.jobs.registries import logins_of
from imagegen.generate.workflow.entries import runner_of, shards
from imagegen.lock.file import lock_path
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.jobs import DEFAULT_RUNNERS, WORKFLOW_KEYS
from imagegen.matrix.plans import MatrixPlan
from imagegen.matrix.selection import DIRECTIVES
from imagegen.matrix.values import safe_name

DEFAULT_ARTIFACT_LIMIT = 1000
"""actions/download-artifact lists no more than this, unless it is told to."""


class Level(NamedTuple):
    """The matrix files that are equally deep in a family. Their cells are built side by side."""

    names: list[str]
    planner: str
    """The job whose outputs say what to build."""
    shards: list[str]
    parents: list[str]
    """The fields of a job's entry that may name a parent's job."""
    secrets: dict[str, str]


def workflow_variables(plans: Sequence[MatrixPlan]) -> dict[str, object]:
    head, files = plans[0].file, [plan.file for plan in plans]
    _require_shared_settings(files)
    cells = [(plan, cell) for plan in plans for cell in plan.cells]
    tests = [pair for plan in plans for pair in tests_of(plan)]
    artifacts = 2 * len(cells) + len(tests) + 2
    paths, logins = [_repository_path(file) for file in files], logins_of(files)
    has_password = any(login.prefix and not login.only_copies for login in logins)
    depth = max(level_of(plan, plans[0]) for plan in plans)
    levels = [_level(number, plans, has_password) for number in range(1, depth + 1)]
    return {
        "name": workflow_path(head, "images").stem.removeprefix("images-"),
        "matrix": paths[0].as_posix(),
        "matrices": " ".join(['"$MATRIX_FILE"', *(shlex.quote(path.as_posix()) for path in paths[1:])]),
        "lock": lock_path(paths[0]).as_posix(),
        "logins": logins,
        "registries": [login.registry for login in logins],
        "install": head.ci.install or "",
        "branches": head.ci.branches,
        "drift": head.ci.drift,
        "comments": head.ci.comments,
        "only_changed": head.ci.on_push == "changed",
        "remote_builders": head.ci.remote_builder,
        "directives": DIRECTIVES,
        "presets": list(dict.fromkeys(name for file in files for name in file.presets)),
        "small_runner": _small_runner(head),
        "runners": {cell.architecture: " ".join(runner_of(plan, cell)) for plan, cell in cells},
        "levels": levels,
        "planners": list(dict.fromkeys(["plan", *(level.planner for level in levels)])),
        "build_shards": [shard for level in levels for shard in level.shards],
        "test_shards": shard_names("test", len(shards(tests))),
        "artifacts": 2 * artifacts if artifacts > DEFAULT_ARTIFACT_LIMIT else None,
    }


def _level(number: int, plans: Sequence[MatrixPlan], has_password: bool) -> Level:
    own = [plan for plan in plans if level_of(plan, plans[0]) == number]
    cells = [cell for plan in own for cell in plan.cells]
    most_parents = max(len(cell.parents) for cell in cells) if number > 1 else 0
    return Level(
        names=[safe_name(plan.file.name) for plan in own],
        planner="plan" if number == 1 and not has_password else f"plan-level-{number}",
        shards=shard_names(build_kind(number), len(shards(cells))),
        parents=["parent", "builder_parent"][:most_parents],
        secrets={SECRET_PREFIX + name: name for cell in cells for name in cell.contents.secrets},
    )


def _require_shared_settings(files: Sequence[MatrixFile]) -> None:
    head = files[0]
    for file in files[1:]:
        if key := next((k for k in WORKFLOW_KEYS if getattr(file.ci, k) != getattr(head.ci, k)), None):
            cause = f"'ci.{key}' is for the family's whole workflow; set it in {head.path}"
            raise file.nodes["ci"].mapping()[key].key_error(cause)


def _small_runner(file: MatrixFile) -> str:
    """A user's own labels go through fromJSON, as the builds' do, because actionlint refuses unknown ones."""
    labels = file.ci.runs_on["amd64"]
    if labels == DEFAULT_RUNNERS["amd64"]:
        return labels[0]
    if any("${{" in label for label in labels):
        place = file.nodes.get("ci", file.matrix.node)
        raise place.error("a runner's label cannot hold ${{, which GitHub would evaluate")
    return "${{ fromJSON('" + json.dumps(labels).replace("'", "''") + "') }}"


def _repository_path(file: MatrixFile) -> Path:
    path = Path(os.path.relpath(file.path.parent.resolve() / file.path.name))
    if ".." in path.parts:
        raise InputError("is outside this folder, so a workflow here could not read it", file.path)
    if not re.fullmatch(r"[\w.][\w./ +-]*", path.as_posix()):
        raise InputError("a workflow can name only a path of letters, digits, spaces and ._+-/", file.path)
    return path
