"""A Dockerfile that nothing in the repository builds, as one build with its defaults."""

import re
from dataclasses import replace
from pathlib import Path

from imagegen.dockerfile.parse import parse_dockerfile
from imagegen.inputs.invocation import Invocation, Origin
from imagegen.inputs.reading import Reading
from imagegen.inputs.repository import Repository
from imagegen.machine.values import to_text

_OTHER_KINDS = {
    *(".dockerignore", ".j2", ".jinja", ".jinja2", ".tmpl", ".template", ".tpl", ".in", ".erb", ".m4"),
    *(".ejs", ".bak", ".orig", ".old", ".rej", ".swp", ".patch", ".diff", ".snap", ".golden"),
    *(".md", ".rst", ".txt", ".py", ".pyi", ".sh", ".json", ".yaml", ".yml", ".png", ".svg", ".pyc"),
}
_START = re.compile(r"(?i)(?:[ \t\r]*(?:#[^\n]*)?\n)*[ \t]*(?:FROM|ARG)\s")
_GENERATED = re.compile(
    r"(?im)^#.*(\bgenerated (by|from|with)\b|\b(auto-?|is |was )generated\b|@generated|\bdo not edit\b)"
)
_TEMPLATE = re.compile(r"(?im)^\s*(\{%|\{\{|FROM\s.*(\{\{|%%|<%))")


def read_unclaimed(repository: Repository, path: Path) -> Reading:
    """Nothing for a template, a generated copy, or a file that is only named like a Dockerfile."""
    if path.suffix.lower() in _OTHER_KINDS:
        return Reading()
    text = repository.text(path) or ""
    start = _START.match(text)
    if not start or _GENERATED.search(start[0]) or _TEMPLATE.search(text):
        return Reading()
    origin = Origin(str(path), words=(path.as_posix(),))
    reading = Invocation(origin, Path(), str(_likely_context(path, text)), str(path)).read(repository)
    return Reading([replace(build, by_default=True) for build in reading.builds], reading.unread)


def _likely_context(path: Path, text: str) -> Path:
    """The nearest folder, from its own up to the root, that has the most of what it copies."""
    sources = [
        to_text(name).lstrip("/")
        for stage in parse_dockerfile(text, str(path)).stages
        for step in stage.instructions
        if step.keyword in ("COPY", "ADD") and not step.flag("from")
        for name in step.arguments[:-1]
        if ".." not in name and len(name) < 200
    ]
    return max(path.parents, key=lambda folder: sum((folder / name).exists() for name in sources))
