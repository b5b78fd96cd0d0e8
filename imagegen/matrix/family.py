"""Matrix files that build on each other: `from` names a file's parent."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from imagegen.document import NOTHING, Node
from imagegen.errors import did_you_mean
from imagegen.files import MATRICES, YAML_SUFFIXES, yaml_files
from imagegen.matrix.file import MatrixFile, load_matrix
from imagegen.matrix.jobs import read_ci
from imagegen.yaml_text import read_document

MAX_LEVELS = 100

_NAMES_A_PARENT = re.compile(rb"""(^|[{,]|\xef\xbb\xbf)\s*["']?from["']?\s*:""", re.MULTILINE)


Guard = Callable[[Path, Path], None]
"""Is given a path and the matrix file that names it, and raises an error if it must not be opened."""


def load_families(paths: Iterable[Path], guard: Guard | None = None) -> list[MatrixFile]:
    """These files and their ancestors. A family stands together, and a parent before its children."""
    named = {path.resolve(): path for path in paths}
    loaded: dict[Path, MatrixFile] = {}

    def load(path: Path, descendants: Sequence[MatrixFile]) -> MatrixFile:
        if (key := path.resolve()) not in loaded:
            file = load_matrix(named.get(key, path))
            above = _parent_path(file) if "from" in file.nodes else None
            if guard:
                for each in filter(None, (above, file.dockerfile)):
                    guard(each, file.path)
            if above:
                _refuse_circle(above, chain := [*descendants, file])
                file = inheriting(file, load(above, chain))
            loaded[key] = file
        return loaded[key]

    for path in named.values():
        load(path, ())
    places = {file.path: place for place, file in enumerate(loaded.values())}
    return sorted(loaded.values(), key=lambda file: [places[each.path] for each in file.lineage])


def _named_file(node: Node, folder: Path) -> Path | None:
    """Beside the file that names it, or from the working directory."""
    name = node.text()
    endings = ("",) if name.endswith(YAML_SUFFIXES) else YAML_SUFFIXES
    paths = (Path(os.path.normpath(f"{start / name}{end}")) for start in (folder, Path()) for end in endings)
    is_inside = not Path(name).is_absolute() and ".." not in Path(name).parts
    return next((path for path in paths if is_inside and path.is_file()), None)


def _parent_path(file: MatrixFile) -> Path:
    node, folder = file.nodes["from"], file.path.parent
    if found := _named_file(node, folder):
        return found
    name = node.text()
    others = [path.stem for path in yaml_files(folder) if path != file.path]
    hint = did_you_mean(name, others) or f"; there is {', '.join(others) or 'none'}"
    if ":" in name:
        hint = "; to build on an image, use a 'template' or a 'dockerfile'"
    raise node.error(f"'from' must name another matrix file, and {folder} has no {name!r}{hint}")


def _refuse_circle(parent: Path, chain: Sequence[MatrixFile]) -> None:
    paths, node = [file.path.resolve() for file in chain], chain[-1].nodes["from"]
    if parent.resolve() in paths:
        circle = [file.name for file in chain[paths.index(parent.resolve()) :]]
        raise node.error(f"'from' goes in a circle: {' -> '.join([*circle, circle[0]])}")
    if len(chain) >= MAX_LEVELS:
        raise node.error(f"the family is deeper than the limit of {MAX_LEVELS} levels")


def inheriting(file: MatrixFile, parent: MatrixFile) -> MatrixFile:
    """With the parent's mirrors, and with those of its CI settings that the file does not have itself."""
    if len(parent.lineage) >= MAX_LEVELS:
        raise file.nodes["from"].error(f"the family is deeper than the limit of {MAX_LEVELS} levels")
    ci = read_ci(file.nodes.get("ci", NOTHING), parent.ci)
    return replace(file, parent=parent, mirrors=(*parent.mirrors, *file.mirrors), ci=ci)


def head_of(file: MatrixFile) -> MatrixFile:
    """The file whose workflow builds this one. `ci: false` on one side of a `from` parts the two."""
    while file.parent and file.parent.ci.wanted == file.ci.wanted:
        file = file.parent
    return file


def workflow_members(path: Path) -> list[Path]:
    """The matrix files that share a workflow with this one, its head first."""
    head = head_of(load_families([path])[-1]).path
    near = dict.fromkeys([*yaml_files(MATRICES), *yaml_files(head.parent)])
    files = load_families([head, path, *(other for other in near if _may_descend(other, head))])
    return [file.path for file in files if head_of(file).path.resolve() == head.resolve()]


def _may_descend(path: Path, head: Path) -> bool:
    """Told from `from` alone, so that a fault in another family is no concern of this one's workflow."""
    for _ in range(MAX_LEVELS):
        if path.resolve() == head.resolve():
            return True
        if not path.is_file() or not _NAMES_A_PARENT.search(path.read_bytes()):
            return False
        if (node := read_document(path).mapping().get("from", NOTHING)).value is None:
            return False
        if not (parent := _named_file(node, path.parent)):
            break
        path = parent
    return True
