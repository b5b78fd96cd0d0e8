"""Asking git about the user's repository."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import IO

# A hook sets these for its own repository, which need not be the one that is asked about.
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")


def run_git(
    folder: Path,
    *arguments: str,
    given: bytes = b"",
    into: IO[bytes] | int = subprocess.PIPE,
    may_fetch: bool = False,
    environment: Mapping[str, str] = os.environ,
    seconds: float | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """Raises FileNotFoundError without git. A fetch for a partial clone may run a credential helper."""
    env = {name: value for name, value in environment.items() if name not in _OF_A_HOOK}
    if not may_fetch:
        env |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    return subprocess.run(
        command,
        cwd=folder,
        env=env,
        input=given,
        stdout=into,
        stderr=subprocess.PIPE,
        timeout=seconds,
        check=False,
    )


def git_output(folder: Path, *arguments: str) -> str | None:
    """None if git fails or is not installed."""
    try:
        done = run_git(folder, *arguments)
    except (OSError, ValueError):
        return None
    return None if done.returncode else os.fsdecode(done.stdout)
