"""A GitHub matrix in a file of its own, or in the settings."""

from dataclasses import replace
from pathlib import Path

from imagegen import codes
from imagegen.document import NOTHING, Node
from imagegen.findings import Finding, Kind
from imagegen.matrix.expand import Matrix, read_matrix


def read_bare_matrix(path: Path) -> Matrix:
    from imagegen.yaml_text import read_document

    return bare_matrix(read_document(path))


def bare_matrix(node: Node) -> Matrix:
    """Axes, `include` and `exclude`, or a list of jobs. They may stand under `matrix:`, as in a workflow."""
    for wrapper in ("strategy", "matrix"):
        if isinstance(node.value, dict) and isinstance(
            (inner := node.value.get(wrapper, NOTHING)).value, dict
        ):
            node = inner
    if isinstance(node.value, list):
        return read_matrix(replace(node, value={"include": replace(node, key="include")}))
    strays = _strays(node)
    kept = {key: child for key, child in node.mapping().items() if key not in strays}
    return replace(read_matrix(replace(node, value=kept)), left_out=tuple(strays.values()))


def _strays(node: Node) -> dict[str, Node]:
    """Second lists of jobs, such as `includeDarwin` beside `include`. As axes they would only multiply."""
    keys = node.mapping()
    return {
        key: child
        for key, child in keys.items()
        if key.lower().removesuffix("s") not in ("include", "exclude")
        and key.lower().startswith(("include", "exclude"))
        and "include" in keys
        and child.items()
        and all(isinstance(item.value, dict) and len(item.value) > 1 for item in child.items())
    }


def matrix_warnings(matrix: Matrix) -> tuple[Finding, ...]:
    return tuple(
        Finding(
            Kind.WARNING,
            codes.NOT_AN_AXIS,
            f"{node.key!r} is a second list of jobs and no axis, so it is left out",
            node.file,
            node.key_line,
            "to check those jobs, give them as a matrix of their own",
        )
        for node in matrix.left_out
    )
