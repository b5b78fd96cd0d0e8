"""Python indexes of real, empty wheels, described as in cases/indexes.yaml."""

import gzip
import hashlib
import html
import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

import yaml
from packaging.utils import canonicalize_name

from tests.rig.packages import build_tar
from tests.rig.server import Server
from tests.rig.tools import TOOLS

CASES = Path(__file__).parents[1] / "cases"
REAL_WHEELS = TOOLS / "wheels"
# A real build needs the real ones, which tests/rig/install-tools.sh fetches. The check does not.
_TOOLS = [
    "pip-25.2-py3-none-any.whl ; script pip ; script pip3",
    "setuptools-75.8.0-py3-none-any.whl",
    "wheel-0.45.1-py3-none-any.whl ; script wheel",
    "uv-0.8.22-py3-none-manylinux_2_17_x86_64.manylinux2014_x86_64.whl ; script uv ; script uvx",
]


@dataclass
class Release:
    filename: str
    content: bytes
    metadata: str
    is_yanked: bool = False
    members: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return canonicalize_name(re.split(r"-(?=\d)", self.filename)[0])

    @property
    def requires_python(self) -> str:
        return "".join(re.findall(r"(?m)^Requires-Python: (.*)", self.metadata))

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


def release(description: str) -> Release:
    """`filename ; Field: value ; yanked ; script NAME`, where a marker follows ` if `."""
    filename, *parts = (part.strip() for part in description.split(" ; "))
    name, version = re.match(r"(.+?)-(\d[^-]*?)(?:-|\.tar\.gz)", filename).groups()
    fields = [part.replace(" if ", " ; ") for part in parts if ": " in part]
    given = {part.partition(":")[0] for part in fields}
    usual = {"Metadata-Version": "2.2", "Name": name, "Version": version}
    metadata = "".join(f"{key}: {value}\n" for key, value in usual.items() if key not in given)
    metadata += "".join(f"{line}\n" for line in fields)
    if filename.endswith(".whl"):
        scripts = [part.split()[1] for part in parts if part.startswith("script ")]
        members = wheel_members(filename, metadata, scripts)
        return Release(filename, _zip(members), metadata, "yanked" in parts, members)
    requires = re.findall(r"(?m)^Requires-Dist: (.*)", metadata)
    arguments = f"name={name!r}, version={version!r}, install_requires={requires!r}"
    script = f"from setuptools import setup\nsetup({arguments})\n"
    tar = build_tar({f"/{name}-{version}/PKG-INFO": metadata, f"/{name}-{version}/setup.py": script})
    return Release(filename, gzip.compress(tar, mtime=0), metadata, "yanked" in parts)


def wheel_members(filename: str, metadata: str, scripts: Iterable[str] = ()) -> dict[str, str]:
    name, version = filename.split("-")[:2]
    folder, tag = f"{name}-{version}.dist-info", "-".join(filename.removesuffix(".whl").split("-")[-3:])
    members = {
        f"{name}.py": f"__version__ = {version!r}\ndef main():\n    pass\n",
        f"{folder}/METADATA": metadata,
        f"{folder}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    if lines := "".join(f"{script} = {name}:main\n" for script in scripts):
        members[f"{folder}/entry_points.txt"] = f"[console_scripts]\n{lines}"
    return members | {f"{folder}/RECORD": "".join(f"{path},,\n" for path in [*members, f"{folder}/RECORD"])}


def _zip(members: Mapping[str, str]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for path, text in members.items():
            archive.writestr(zipfile.ZipInfo(path), text)
    return data.getvalue()


def real_release(path: Path) -> Release:
    with zipfile.ZipFile(path) as archive:
        member = next(name for name in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        return Release(path.name, path.read_bytes(), archive.read(member).decode())


def index_files(
    releases: Iterable[Release], has_metadata: bool = False, as_json: bool = False
) -> dict[str, bytes]:
    """By path below the index. A page's path ends in a slash."""
    by_name, files = defaultdict(list), {}
    for each in releases:
        by_name[each.name].append(each)
        files[f"{each.name}/{each.filename}"] = each.content
        if has_metadata and each.filename.endswith(".whl"):
            files[f"{each.name}/{each.filename}.metadata"] = each.metadata.encode()
    for name, group in by_name.items():
        links = [(each, f"{name}/{each.filename}.metadata" in files) for each in group]
        files[f"{name}/"] = (_json_page if as_json else _html_page)(name, links).encode()
    return files


def _html_page(name, links):
    anchors = (
        f'<a href="{quote(each.filename)}#sha256={each.sha256}"'
        + f' data-requires-python="{html.escape(each.requires_python)}"' * bool(each.requires_python)
        + ' data-yanked=""' * each.is_yanked
        + ' data-core-metadata="true"' * has_metadata
        + f">{each.filename}</a><br>\n"
        for each, has_metadata in links
    )
    return f"<!DOCTYPE html>\n<html><body><h1>Links for {name}</h1>\n{''.join(anchors)}</body></html>\n"


def _json_page(name, links):
    files = [
        {
            "filename": each.filename,
            "url": quote(each.filename),
            "hashes": {"sha256": each.sha256},
            "requires-python": each.requires_python or None,
            "yanked": each.is_yanked,
            "core-metadata": has_metadata,
        }
        for each, has_metadata in links
    ]
    return json.dumps({"meta": {"api-version": "1.0"}, "name": name, "files": files})


def publish(server: Server, path: str, releases: Iterable[Release | str], **form: bool) -> str:
    """Serves an index, and gives its address."""
    files = index_files((release(each) if isinstance(each, str) else each for each in releases), **form)
    server.files |= {f"/{path}/{name}": content for name, content in files.items()}
    kind = "application/vnd.pypi.simple.v1+json" if form.get("as_json") else "text/html"
    server.fail(
        f"^/{path}/[^/]+/$", lambda reply: replace(reply, headers={**reply.headers, "Content-Type": kind})
    )
    return f"{server.url}/{path}"


def publish_cases(server: Server) -> None:
    """The indexes of cases/indexes.yaml."""
    for path, descriptions in yaml.safe_load((CASES / "indexes.yaml").read_text()).items():
        tools = [release(each) for each in _TOOLS if path == "simple"]
        tools = [
            real_release(real) if (real := REAL_WHEELS / each.filename).exists() else each for each in tools
        ]
        publish(server, path, [*descriptions, *tools], has_metadata=path == "simple")
