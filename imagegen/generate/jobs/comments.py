"""Directives from pull-request comments.

A comment's own workflow has write rights, so it builds nothing. It starts the pull request's run again,
and that run's plan job looks the comment up.
"""

import base64
import json
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote

from imagegen.errors import CannotKnowError, CannotWorkError, ImagegenError, InputError
from imagegen.files import read_text, write_atomically
from imagegen.generate.jobs.github import api, variable
from imagegen.generate.jobs.layout import workflow_path
from imagegen.matrix.family import workflow_members
from imagegen.matrix.plans import plan_matrices
from imagegen.matrix.selection import Selection, has_directives
from imagegen.report.escape import code_block, counted, markdown

CANCEL_SECONDS = 600
POLL_SECONDS = 5


def latest_directives(pull_request: int) -> Selection | None:
    """What the newest comment with directives asks for, among those of people with write access."""
    pages = api(f"issues/{pull_request}/comments", "--paginate", "--slurp")
    for comment in reversed([comment for page in pages for comment in page]):
        if has_directives(comment["body"]) and _may_write(comment["user"]):
            return Selection().with_directives(comment["body"], "the comment")
    return None


def answer_comment(matrix: Path) -> str:
    """Act on the comment that started this job, and return what was done."""
    event = json.loads(read_text(Path(variable("GITHUB_EVENT_PATH"))))
    comment, number = event["comment"], int(event["issue"]["number"])
    if not has_directives(comment["body"]):
        return "the comment has no directive"
    if not _may_write(comment["user"]):
        return "the comment's author has no write access"
    try:
        reply = _start(matrix, comment, api(f"pulls/{number}")["head"]["sha"])
    except ImagegenError as error:
        _reply(number, f"Nothing was started for {markdown(str(matrix))}:\n\n{code_block(str(error))}")
        raise
    _reply(number, reply)
    return reply


def _may_write(user: dict[str, Any]) -> bool:
    if user["type"] != "User":
        return False
    return api(f"collaborators/{quote(user['login'])}/permission")["permission"] in ("admin", "write")


def _reply(number: int, text: str) -> None:
    api(f"issues/{number}/comments", "--raw-field", f"body={text}")


def _start(matrix: Path, comment: dict[str, Any], commit: str) -> str:
    selection = Selection().with_directives(comment["body"], "the comment")
    # The pull request may add the very cell that is asked for. Its matrix files are only read as data.
    for path in (members := workflow_members(matrix)):
        content = api(f"contents/{quote(path.as_posix())}?ref={commit}").get("content", "")
        write_atomically(path, base64.b64decode(content))
    plans = plan_matrices(members, selection)
    workflow = workflow_path(plans[0].file, "images").name
    runs = api(f"actions/workflows/{workflow}/runs?event=pull_request&head_sha={commit}")["workflow_runs"]
    if not runs:
        raise CannotWorkError(f"{workflow} has no run for {commit[:7]} to start again")
    run = runs[0]
    if run["created_at"] > comment["created_at"]:
        raise InputError(f"{commit[:7]} was pushed after the comment; read it, and comment again")
    if run["status"] != "completed":
        _cancel(run["id"])
    api(f"actions/runs/{run['id']}/rerun", "--method", "POST")
    cells = sum(len(plan.cells) for plan in plans)
    return f"Started {counted(cells, 'cell')} of {markdown(str(matrix))}: {run['html_url']}"


def _cancel(run: int) -> None:
    """Only a run that has ended can start again."""
    api(f"actions/runs/{run}/cancel", "--method", "POST")
    deadline = time.monotonic() + CANCEL_SECONDS
    while api(f"actions/runs/{run}")["status"] != "completed":
        if time.monotonic() > deadline:
            raise CannotKnowError("the run in progress has not stopped; comment again when it has")
        time.sleep(POLL_SECONDS)
