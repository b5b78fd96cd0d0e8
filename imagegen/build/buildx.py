"""Running buildx, the only way to BuildKit: the Docker SDK cannot drive it."""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from imagegen.errors import CannotKnowError


def buildx_program() -> list[str]:
    """Docker's plugin, or else the same program on its own."""
    if (
        shutil.which("docker")
        and not subprocess.run(["docker", "buildx", "version"], capture_output=True).returncode
    ):
        return ["docker", "buildx"]
    if shutil.which("docker-buildx"):
        return ["docker-buildx"]
    raise CannotKnowError("building needs Docker's buildx plugin, or docker-buildx on PATH")


def build_arguments(
    platform: str, dockerfile: Path, context: Path, build_args: Mapping[str, str], target: str | None
) -> list[str]:
    """The end of a `buildx build` command line. No value can be taken for an option."""
    return [
        f"--platform={platform}",
        f"--file={dockerfile}",
        *(f"--build-arg={name}={value}" for name, value in build_args.items()),
        *([f"--target={target}"] if target else []),
        str(context.absolute()),
    ]
