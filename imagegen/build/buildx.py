"""Running buildx, the only way to BuildKit: the Docker SDK cannot drive it."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Mapping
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


def engine_builder() -> str:
    """The builder inside the engine, the only one that sees its images. It has the context's name."""
    if not shutil.which("docker"):
        return "default"
    shown = subprocess.run(["docker", "context", "show"], capture_output=True, text=True)
    return "default" if shown.returncode else shown.stdout.strip()


def secret_options(names: Iterable[str], prefix: str = "") -> list[str]:
    """Those that the environment has, each under `prefix` and its name. Their values are in no argument."""
    return [f"--secret=id={name},env={prefix}{name}" for name in names if os.environ.get(prefix + name)]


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
