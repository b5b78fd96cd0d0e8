"""Asking git about the user's repository."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from imagegen.errors import InputError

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
) -> str:
    """What git prints, or else an InputError. A fetch for a partial clone may run a credential helper."""
    env = {name: value for name, value in environment.items() if name not in _OF_A_HOOK}
    if not may_fetch:
        env |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    try:
        done = subprocess.run(
            command, cwd=folder, env=env, input=given, stdout=into, stderr=subprocess.PIPE, timeout=seconds
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise InputError(f"git is needed, and cannot be run: {error}") from error
    if done.returncode:
        raise InputError(f"git says: {done.stderr.decode(errors='replace').strip()}")
    return os.fsdecode(done.stdout or b"")


def git_output(
    folder: Path, *arguments: str, environment: Mapping[str, str] = os.environ, seconds: float | None = None
) -> str | None:
    """None if git fails or is not installed."""
    try:
        return run_git(folder, *arguments, environment=environment, seconds=seconds)
    except InputError:
        return None


def commit_of(revision: str) -> str | None:
    """In the repository of the working folder."""
    found = git_output(Path(), "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    return found and found.strip()
