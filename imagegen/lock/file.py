"""The lock file: JSON, sorted, with nothing in it that changes by itself."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from imagegen.errors import InputError
from imagegen.files import read_text

FORMAT_VERSION = 1
MAX_LOCK_BYTES = 64 * 2**20

# What is read here is written into Dockerfiles.
_DIGEST = re.compile(r"sha(256|512):[0-9a-f]{64,128}")
_NAME = re.compile(r"[a-z0-9][a-z0-9+._-]*(:[a-z0-9]+)?")
_VERSION = re.compile(r"[A-Za-z0-9][A-Za-z0-9+.:~_-]*")
_PYTHON_VERSION = re.compile(r"[A-Za-z0-9][A-Za-z0-9+.!_-]*")
_HASH = re.compile(r"[0-9a-fA-F]*")


class LockedPackage(NamedTuple):
    version: str
    sha256: str | None


@dataclass(frozen=True)
class LockedCell:
    inputs: str
    """A hash of all that the matrix says about the cell."""
    values: Mapping[str, Any]
    bases: Mapping[str, str]
    packages: Mapping[str, LockedPackage]
    unpinned: str | None = field(default=None, compare=False)
    """A hash of the versions that are not locked. It only feeds a note, so its change rewrites no lock."""
    python: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each environment, the versions of the packages that a rendered file adds."""


@dataclass(frozen=True)
class Lock:
    cells: Mapping[str, LockedCell]

    def to_text(self) -> str:
        cells = {
            id: {
                "inputs": cell.inputs,
                "values": dict(sorted(cell.values.items())),
                "bases": dict(sorted(cell.bases.items())),
                "packages": {name: package._asdict() for name, package in sorted(cell.packages.items())},
                **({"python": _sorted(cell.python)} if cell.python else {}),
                **({"unpinned": cell.unpinned} if cell.unpinned else {}),
            }
            for id, cell in sorted(self.cells.items())
        }
        inputs = hash_of({id: cell.inputs for id, cell in self.cells.items()})
        return json.dumps({"version": FORMAT_VERSION, "inputs": inputs, "cells": cells}, indent=2) + "\n"


def _sorted(python: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
    return {place: dict(sorted(packages.items())) for place, packages in sorted(python.items())}


def hash_of(value: object) -> str:
    return "sha256:" + hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def lock_path(matrix: Path) -> Path:
    return matrix.with_suffix(".lock")


def load_lock(matrix: Path) -> Lock | None:
    path = lock_path(matrix)
    return parse_lock(read_text(path, MAX_LOCK_BYTES), path) if path.exists() else None


def parse_lock(text: str, file: Path | str) -> Lock:
    remedy = "restore it, or delete it and run `imagegen lock`"
    try:
        document = json.loads(text)
        if (version := document["version"]) > FORMAT_VERSION:
            raise InputError(
                f"is a lock of format version {version}, newer than the {FORMAT_VERSION} that this imagegen "
                "reads; upgrade imagegen",
                file,
            )
        return Lock({id: _cell(cell) for id, cell in document["cells"].items()})
    except json.JSONDecodeError as error:
        cause = "has a merge conflict" if "\n<<<<<<< " in text else f"is not a whole lock ({error.msg})"
        raise InputError(f"{cause}; {remedy}", file, error.lineno) from error
    except KeyError as error:
        raise InputError(f"is not a lock: the key {error} is missing; {remedy}", file) from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"is not a lock: {error}; {remedy}", file) from error


def _cell(cell: dict[str, Any]) -> LockedCell:
    return LockedCell(
        _checked(cell["inputs"], _DIGEST, "hash"),
        dict(cell["values"]),
        {name: _checked(digest, _DIGEST, "digest") for name, digest in cell["bases"].items()},
        {
            _checked(name, _NAME, "package name"): LockedPackage(
                _checked(package["version"], _VERSION, "version"),
                package["sha256"] and _checked(package["sha256"], _HASH, "hash"),
            )
            for name, package in cell["packages"].items()
        },
        _checked(cell["unpinned"], _DIGEST, "hash") if "unpinned" in cell else None,
        {
            place: {
                _checked(name, _NAME, "package name"): _checked(version, _PYTHON_VERSION, "version")
                for name, version in packages.items()
            }
            for place, packages in cell.get("python", {}).items()
        },
    )


def _checked(value: object, pattern: re.Pattern[str], what: str) -> str:
    if not isinstance(value, str) or not pattern.fullmatch(value):
        raise ValueError(f"{value!r} is no {what}")
    return value
