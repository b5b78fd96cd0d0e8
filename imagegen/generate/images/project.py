"""A new project's first matrix file."""

import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from imagegen.errors import InputError
from imagegen.files import MATRICES, write_atomically
from imagegen.net.hosts import is_loopback

FIRST_MATRIX = MATRICES / "cuda.yaml"
_TEXT = """\
# `imagegen table` shows what can be combined, and `imagegen matrix --schema` describes every key.
image: cuda  # published as ghcr.io/OWNER/REPOSITORY/cuda; or a whole name, such as docker.io/acme/cuda
matrix:
  cuda: ["12.6", "12.8"]  # an exact release, a prefix, a range such as ">=12.4,<13", or latest
  ubuntu: ["24.04"]
  cudnn: [auto]  # auto, none, a prefix or an exact version
  nccl: [auto]
  flavor: [runtime, devel]
  arch: [amd64]
base: nvidia  # or ubuntu: plain Ubuntu and NVIDIA's repository
packages: [git]

# Where the workflow installs imagegen from. The name on PyPI belongs to someone else.
"""
_UNKNOWN_SOURCE = "# ci:\n#   install: git+https://github.com/OWNER/imagegen@COMMIT\n"


def start_project() -> Path:
    if FIRST_MATRIX.exists():
        raise InputError("is there already, and `init` replaces nothing", FIRST_MATRIX)
    installed = next(iter(metadata.distributions(name="imagegen")), None)
    source = remote_source(installed.read_text("direct_url.json")) if installed else None
    write_atomically(FIRST_MATRIX, _TEXT + (f"ci:\n  install: {source}\n" if source else _UNKNOWN_SOURCE))
    return FIRST_MATRIX


def remote_source(direct_url: str | None) -> str | None:
    """The git address and commit that pip recorded (PEP 610), if a CI runner could reach them."""
    record = json.loads(direct_url or "{}")
    address, vcs = urlsplit(record.get("url", "")), record.get("vcs_info", {})
    if vcs.get("vcs") != "git" or address.scheme not in ("https", "http", "ssh"):
        return None
    # A token is for no file.
    host = address.netloc.rpartition("@")[2]
    folder = f"#subdirectory={record['subdirectory']}" if "subdirectory" in record else ""
    source = over_https(f"git+{address.scheme}://{host}{address.path}@{vcs['commit_id']}{folder}")
    return None if is_loopback(address.hostname or "") else source


def over_https(source: str) -> str:
    """A hosted runner has no SSH key. SSH's user and port mean nothing to HTTPS."""
    return re.sub(r"^git\+ssh://([^/@]*@)?([^/:]*)(:\d+)?", r"git+https://\2", source)
