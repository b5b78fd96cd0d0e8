"""A new project's first matrix file."""

import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from imagegen.errors import InputError
from imagegen.files import write_atomically

FIRST_MATRIX = Path("matrices/cuda.yaml")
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
    # Only ssh needs its user, and a token is for no file.
    host = re.sub(r"^(?!git@)[^@]*@", "", address.netloc)
    folder = f"#subdirectory={record['subdirectory']}" if "subdirectory" in record else ""
    return f"git+{address.scheme}://{host}{address.path}@{vcs['commit_id']}{folder}"
