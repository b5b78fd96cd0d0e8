"""Asking the real buildx what bake files say. It gets copies of them in an empty folder, and nothing else."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Any

from imagegen.errors import InputError
from imagegen.image.auth import docker_folder

TIMEOUT_SECONDS = 30

_PLUGIN_FOLDERS = (
    *(f"/usr/{part}/docker/cli-plugins" for part in ("local/lib", "local/libexec", "lib", "libexec")),
    "/opt/homebrew/lib/docker/cli-plugins",
)
# Even with --print, buildx opens the files, agents and credentials that these name.
_BLANKED = ("secrets", "ssh", "cache-from", "cache-to", "output")


def find_buildx() -> str | None:
    """The plugin itself: `docker` would need the user's environment to find it."""
    folders = [os.environ.get("PATH", ""), str(docker_folder() / "cli-plugins"), *_PLUGIN_FOLDERS]
    found = shutil.which("docker-buildx", path=os.pathsep.join(filter(None, folders)))
    return found and str(Path(found).absolute())


@lru_cache(maxsize=256)
def printed(
    program: str, files: tuple[tuple[str, str], ...], targets: tuple[str, ...], overrides: tuple[str, ...]
) -> dict[str, Any]:
    """What `bake --print` gives for these names and texts of files."""
    # The suffix keeps buildx from trying a file as compose, which would follow its includes.
    copies = {
        f"{n}.{'json' if text.lstrip().startswith('{') else 'hcl'}": n for n, (_, text) in enumerate(files)
    }
    settings = [*overrides, *(f"*.{key}=" for key in _BLANKED)]
    arguments = [*(f"--file={copy}" for copy in copies), *(f"--set={each}" for each in settings)]
    with tempfile.TemporaryDirectory() as folder:
        for copy, number in copies.items():
            Path(folder, copy).write_text(files[number][1], encoding="utf-8")
        try:
            done = subprocess.run(
                [program, "bake", "--print", *arguments, "--", *targets],
                cwd=folder,
                env={"HOME": folder, "DOCKER_HOST": f"unix://{folder}/no-engine"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise InputError(f"buildx took more than the limit of {TIMEOUT_SECONDS} s to read it") from None
    if done.returncode:
        cause = done.stderr.rpartition("ERROR: ")[2].strip()[:500]
        if (place := re.match(r"(\d+\.\w+):(\d+),[\d,-]+: ", cause)) and place[1] in copies:
            raise InputError(
                f"buildx says: {cause[place.end() :]}", files[copies[place[1]]][0], int(place[2])
            )
        raise InputError(f"buildx says: {cause}")
    definition: dict[str, Any] = json.loads(done.stdout.replace(folder, "~"))
    return definition


def quoted(value: Any) -> str:
    """As a bake file in JSON, in which every string is meant as it stands."""
    return re.sub(r"([$%])\{", r"\1\1{", json.dumps(value, ensure_ascii=False))


def unquoted(text: str) -> str:
    """buildx prints a string as a bake file would have to spell it."""
    return re.sub(r"([$%])\1\{", r"\1{", text)
