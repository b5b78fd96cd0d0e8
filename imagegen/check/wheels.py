"""Whether PyTorch's index has the wheels that a cell installs, for its Python and its architecture."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from urllib.parse import unquote

from imagegen import codes
from imagegen.findings import LIVE, Evidence, Finding, Kind, SourceError, weakest
from imagegen.generate.images.wheels import wheel_index, wheel_versions
from imagegen.matrix.cell import Cell
from imagegen.matrix.file import MatrixFile
from imagegen.net.failures import BadAnswer, NotCached, redact
from imagegen.net.network import Network
from imagegen.table.load import load_table
from imagegen.table.rules import enforce
from imagegen.table.versions import numbers

_MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}
_LINK = re.compile(r"""href=["']?(?:[^"'#?\s>]*/)?([^/"'#?\s>]+\.whl)""")
_WHEEL = re.compile(
    r"[^-]+-(?P<version>[^-]+)(?:-\d[^-]*)?-(?P<python>[^-]+)-(?P<abi>[^-]+)-(?P<platform>[^-]+)\.whl"
)


def check_wheels(cell: Cell, file: MatrixFile, network: Network) -> tuple[list[Finding], Evidence]:
    """`network` has the matrix file's mirrors."""
    recipe = cell.recipe
    if not recipe or not recipe.wheel:
        return [], LIVE
    wheel, python = recipe.wheel, recipe.values["python"]
    node = file.matrix.keys.get("torch")
    findings, evidence = [], []
    for name, version in wheel_versions(recipe).items():
        url, wanted = (
            f"{wheel_index(wheel)}/{name}/",
            f"{name} {version} for Python {python} on {cell.platform}",
        )
        try:
            page, read = network.download(url)
            evidence.append(read)
            _require_wheel(page, redact(network.mirrors.url(url)), version, python, cell.architecture, wanted)
        except NotCached:
            evidence.append(load_table().evidence)
            # The table's sources list the builds for amd64, and none for an experimental Python.
            doubted = enforce(load_table(), {"torch": wheel.torch, "python": python})
            if wheel.evidence == "weak" or cell.architecture != "amd64" or doubted:
                message = f"the table cannot tell whether there is a wheel of {wanted}"
                findings.append(
                    Finding(Kind.UNKNOWN, codes.NOT_CACHED, message, fix="run once without --offline")
                )
        except SourceError as error:
            evidence.append(getattr(error, "evidence", LIVE))
            findings.append(error.finding)
    line = node.line if node else None
    return [replace(finding, file=str(file.path), line=line) for finding in findings], weakest(evidence)


@cache
def _listed(page: bytes) -> list[re.Match[str]]:
    names = (unquote(html.unescape(name)) for name in _LINK.findall(page.decode(errors="replace")))
    return list(filter(None, map(_WHEEL.fullmatch, names)))


def _require_wheel(page: bytes, url: str, version: str, python: str, architecture: str, wanted: str) -> None:
    if not (listed := _listed(page)):
        raise BadAnswer(f"{url} lists no wheel at all, so it may not be the index")
    release = [wheel for wheel in listed if wheel["version"].partition("+")[0] == version]
    machine = _MACHINES.get(architecture, architecture)
    here = [wheel for wheel in release if re.search(rf"(?<!musl)linux\w*_{machine}|^any$", wheel["platform"])]
    if any(python in _pythons(wheel, python) for wheel in here):
        return
    if here:
        others = sorted({each for wheel in here for each in _pythons(wheel, python)}, key=numbers)
        instead = f"only for Python {', '.join(others)}" if others else "only for other interpreters"
    else:
        versions = sorted({wheel["version"].partition("+")[0] for wheel in listed}, key=numbers)
        instead = "only for other platforms" if release else f"only {', '.join(versions[-5:])}"
    raise SourceError(Kind.ERROR, codes.WHEEL_NOT_FOUND, f"{url} has no {wanted}, {instead}")


def _pythons(wheel: re.Match[str], python: str) -> Iterator[str]:
    """The releases of CPython that the wheel is for. `python` stands for an open range that has it."""
    for tag in wheel["python"].split("."):
        built_for = f"3.{tag[3:] or 0}"
        if tag[2:3] != "3" or not (tag[3:].isdigit() or tag == "py3"):
            continue
        if wheel["abi"] == "abi3" or tag.startswith("py"):
            yield python if numbers(python) >= numbers(built_for) else built_for
        elif tag.startswith("cp") and wheel["abi"] in (tag, "none"):
            yield built_for
