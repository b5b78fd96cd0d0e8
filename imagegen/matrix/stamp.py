"""The commit, the ref and the date of a build, from GitHub's variables or else from git."""

import os
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from imagegen.git import commit_of, git_output
from imagegen.matrix.cell import Cell
from imagegen.matrix.tags import Stamp

COMMIT_DIGITS = 7
MAX_REF_LENGTH = 40


def stamp_for(cells: Iterable[Cell]) -> Stamp | None:
    """None where no tag needs one, so that git is not needed either."""
    if not (node := next((node for cell in cells for node in cell.tagging.stamped), None)):
        return None
    env = os.environ
    commit = env.get("GITHUB_SHA") or commit_of("HEAD")
    ref = env.get("GITHUB_HEAD_REF") or env.get("GITHUB_REF_NAME")
    ref = ref or git_output(Path(), "rev-parse", "--abbrev-ref", "HEAD")
    if not (commit and ref):
        raise node.error(f"the tag {node.text()!r} needs a git commit, and git shows none in this folder")
    epoch = env.get("SOURCE_DATE_EPOCH", "")
    now = (
        datetime.fromtimestamp(int(epoch), UTC) if re.fullmatch(r"[0-9]{1,11}", epoch) else datetime.now(UTC)
    )
    safe = re.sub(r"[^A-Za-z0-9_.]+", "-", ref.strip())[:MAX_REF_LENGTH].strip("-.") or "ref"
    return Stamp(commit[:COMMIT_DIGITS], safe, f"{now:%Y%m%d}")
