"""A project in the image, as far as its files spell it out. Its build is never run."""

import posixpath
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from imagegen import codes
from imagegen.machine.values import Place, is_known, to_text, why_unknown
from imagegen.managers.python.command.requirements import logical_lines
from imagegen.managers.python.command.surroundings import Surroundings, Text
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.formats.archives import normal_name
from imagegen.managers.python.formats.metadata import NEEDS_BUILD, Metadata, for_extra


@dataclass(frozen=True)
class Project:
    metadata: Metadata
    text: Text
    requirements: Mapping[str, list[str]] = field(default_factory=dict)
    """By extra. Those that always hold are under the empty name."""
    build_requirements: tuple[str, ...] = ()
    scripts: tuple[str, ...] | None = None
    """None if only the build can tell."""
    has_uv_sources: bool = False
    setup_script: str = ""

    def place_of(self, requirement: str) -> Place:
        return self.text.place_of(requirement.partition(";")[0].strip())


def read_toml(text: Text, path: str) -> dict[str, Any]:
    if not is_known(text.content):
        raise Undecided(f"{to_text(path)} is {why_unknown(text.content)}")
    try:
        return tomllib.loads(to_text(text.content))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        # Newer tools read more of TOML than tomllib does.
        raise Undecided(f"the check cannot read {to_text(path)}: {error}") from None


def table_at(document: object, *keys: str) -> dict[str, Any]:
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document if isinstance(document, dict) else {}


def strings(value: object) -> list[str]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


def read_project(directory: str, place: Place, around: Surroundings) -> Project:
    path = posixpath.join(directory, "pyproject.toml")
    file, setup = around.files.find(path), around.files.find(posixpath.join(directory, "setup.py"))
    if file is None and setup is None:
        if not around.whole:
            raise Undecided(f"{to_text(path)} may be in a part of the image that was not read")
        message = f"{to_text(directory)} is no project: it has neither a pyproject.toml nor a setup.py"
        raise Refused(codes.BAD_REQUIREMENT, message, place, "COPY the project there before this step")
    script = setup.content if setup else ""
    if file is None or not is_known(file.content):
        doubt = f"its pyproject.toml is {why_unknown(file.content)}" if file else NEEDS_BUILD
        return Project(Metadata(doubt=doubt), Text("", place), setup_script=script)
    text = around.text_of(file, path, place)
    document = read_toml(text, path)
    project = table_at(document, "project")
    dynamic = strings(project.get("dynamic"))
    requirements = {"": strings(project.get("dependencies"))}
    requirements |= {
        normal_name(k): strings(v) for k, v in table_at(project, "optional-dependencies").items()
    }
    doubt = NEEDS_BUILD if not project or "optional-dependencies" in dynamic else ""
    if "dependencies" in dynamic:
        listed = None if setup else _listed_in_files(document, directory, around)
        requirements[""], doubt = listed or [], NEEDS_BUILD if listed is None else doubt
    metadata = Metadata(
        str(project.get("name", "")),
        str(project.get("version", "")),
        tuple(
            line
            for extra, texts in requirements.items()
            for line in (for_extra(texts, extra) if extra else texts)
        ),
        str(project.get("requires-python", "")),
        frozenset(filter(None, requirements)),
        doubt,
    )
    knows_scripts = project and not setup and not {"scripts", "gui-scripts", "entry-points"} & set(dynamic)
    backend = str(table_at(document, "build-system").get("build-backend", "setuptools"))
    is_plain = re.match("setuptools|hatchling|flit|uv_build|poetry|pdm", backend) and "script" not in str(
        document.get("tool")
    )
    scripts = (*table_at(project, "scripts"), *table_at(project, "gui-scripts"))
    return Project(
        metadata,
        text,
        requirements,
        tuple(strings(table_at(document, "build-system").get("requires"))),
        scripts if knows_scripts and is_plain else None,
        bool(table_at(document, "tool", "uv", "sources")),
        script,
    )


def _listed_in_files(document: object, directory: str, around: Surroundings) -> list[str] | None:
    """setuptools can take the requirements from files that pyproject.toml names."""
    names = strings(table_at(document, "tool", "setuptools", "dynamic", "dependencies").get("file"))
    files = [around.files.find(around.path(name, directory)) for name in names]
    texts = [
        around.text_of(file, directory, around.place) for file in files if file and is_known(file.content)
    ]
    if not names or len(texts) < len(names):
        return None
    return [line for text in texts for line, _ in logical_lines(text)]
