"""The drift job's pull request."""

from pathlib import Path

from imagegen.files import read_text
from imagegen.generate.jobs.github import api, call, variable
from imagegen.matrix.cell import DEFAULT_OUT
from imagegen.matrix.values import safe_name

MAX_BODY = 60_000

_AUTHOR = (
    "-c",
    "user.name=github-actions[bot]",
    "-c",
    "user.email=github-actions[bot]@users.noreply.github.com",
)
_TOKEN_FROM_GH = ("-c", "credential.helper=", "-c", "credential.helper=!gh auth git-credential")
_FOOTER = "A workflow opened this pull request. To build it, approve its run."


def propose_lock(matrix: Path, changes: Path) -> str:
    """Open a pull request with the new lock and what was rendered from it, or update the open one."""
    call("git", "add", "--update")
    if DEFAULT_OUT.exists():
        call("git", "add", "--all", "--", str(DEFAULT_OUT))
    if not call("git", "diff", "--cached", "--name-only"):
        return "the lock is up to date"
    title = f"Upgrade the lock of {matrix.as_posix()}"
    branch = f"imagegen/upgrade-{safe_name(matrix.stem)}"
    call("git", *_AUTHOR, "commit", "--message", title)
    call("git", *_TOKEN_FROM_GH, "push", "--force", "origin", f"HEAD:refs/heads/{branch}")
    fields = {"title": title, "body": f"{_FOOTER}\n\n{read_text(changes)[:MAX_BODY]}"}
    owner = variable("GITHUB_REPOSITORY").partition("/")[0]
    if existing := api(f"pulls?state=open&head={owner}:{branch}"):
        path, method = f"pulls/{existing[0]['number']}", "PATCH"
    else:
        path, method = "pulls", "POST"
        fields |= {"head": branch, "base": variable("GITHUB_REF_NAME")}
    options = [word for key, value in fields.items() for word in ("--raw-field", f"{key}={value}")]
    return f"proposed {api(path, '--method', method, *options)['html_url']}"
