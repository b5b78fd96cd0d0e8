"""Finding the real programs that some tests need."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

TOOLS = Path(__file__).parents[2] / ".tools"


def search_path() -> str:
    return os.pathsep.join([str(TOOLS / "bin"), os.environ["PATH"], "/usr/sbin"])


def require(program: str) -> str:
    """The program's path. Skips the test where it is absent."""
    return shutil.which(program, path=search_path()) or pytest.skip(
        f"needs {program}: see tests/rig/install-tools.sh"
    )


def require_root() -> None:
    if os.geteuid() != 0:
        pytest.skip("needs root")


@cache
def debian_address() -> str:
    """Where this machine's apt finds Debian. Only apt may go there: imagegen gets debian.py's copy."""
    command = [require("apt-get"), "indextargets", "--format", "$(RELEASE) $(REPO_URI)", "Origin: Debian"]
    listed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    sources = [line.split() for line in listed.splitlines()] or pytest.skip("needs Debian's apt sources")
    return min(sources, key=lambda source: len(source[0]))[1]


def debian_tar(suite: str = "bookworm", packages: tuple[str, ...] = ()) -> Path:
    """A minimal Debian root with these further packages, made once and kept in .tools/."""
    tar = TOOLS / f"{'+'.join([suite, *packages])}.tar"
    TOOLS.mkdir(exist_ok=True)
    with FileLock(tar.with_suffix(".lock")):
        if not tar.exists():
            require_root()
            draft = tar.with_suffix(".draft.tar")
            command = [require("mmdebstrap"), "--quiet", "--variant=apt", "--skip=output/dev"]
            command += [f"--include={package}" for package in packages]
            for unwanted in ("doc", "locale", "man", "zoneinfo"):
                command.append(f"--dpkgopt=path-exclude=/usr/share/{unwanted}/*/*")
            subprocess.run([*command, suite, draft, debian_address()], check=True)
            draft.replace(tar)
    return tar
