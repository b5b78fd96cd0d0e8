"""What docs/architecture.md says of the code."""

import ast
import re
from collections import Counter
from dataclasses import fields
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from imagegen.machine import machine

ROOT = Path(__file__).parents[1]
SOURCES = {path: path.read_text() for path in (ROOT / "imagegen").rglob("*.py")}


@cache
def imports():
    """For each module, those of ours that it imports anywhere, be it in a function or only for types."""
    names = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): text
        for path, text in SOURCES.items()
    }
    found = {name: set() for name in names}
    for name, text in names.items():
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.ImportFrom):
                modules = (f"{node.module}.{alias.name}" for alias in node.names)
                found[name].update(module if module in names else node.module for module in modules)
            elif isinstance(node, ast.Import):
                found[name].update(alias.name for alias in node.names)
    return {name: modules & names.keys() for name, modules in found.items()}


def test_no_import_circle():
    assert len(list(TopologicalSorter(imports()).static_order())) == len(SOURCES)


def test_the_shell_and_the_machine_know_no_package_manager():
    reached = [name for name in imports() if name.startswith(("imagegen.shell", "imagegen.machine"))]
    for name in reached:
        reached += sorted(imports()[name] - set(reached))
    assert [name for name in reached if name.startswith("imagegen.managers")] == []


def test_no_folder_has_more_than_25_modules():
    sizes = Counter(path.parent for path in SOURCES if path.name != "__init__.py")
    assert {folder.name: size for folder, size in sizes.items() if size > 25} == {}


def test_every_part_of_a_machine_has_a_join():
    assert machine._JOINS.keys() == {part.name for part in fields(machine.Machine)}


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, which Debian 12 has, matches those wrongly. An atomic group does the same job."""
    assert [path.name for path, text in SOURCES.items() if re.search(r"\)[*+?]\+", text)] == []
