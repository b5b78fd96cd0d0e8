"""Asking git about the user's repository."""

import os
import subprocess
from pathlib import Path


def git_output(folder: Path, *arguments: str) -> str | None:
    """None if git fails or is not installed. No program that the repository's settings name is run."""
    # A hook's GIT_DIR would point at another repository.
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env["GIT_NO_LAZY_FETCH"] = "1"
    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    try:
        return os.fsdecode(
            subprocess.run(command, cwd=folder, env=env, capture_output=True, check=True).stdout
        )
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None
