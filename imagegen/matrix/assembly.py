"""From named combinations to cells: their tags, contents, build arguments and Dockerfile paths."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from imagegen.matrix.cell import PARENT_ARGUMENT, Cell
from imagegen.matrix.combinations import Resolved
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.filling import filled
from imagegen.matrix.matching import keeps
from imagegen.matrix.naming import Named, name_images
from imagegen.matrix.tags import references, require_own_tags, tagging_of
from imagegen.matrix.values import safe_name, without_architecture
from imagegen.table.table import Table

DEVEL = "devel"


def assemble_cells(
    file: MatrixFile, table: Table, resolved: Sequence[Resolved], out: Path, parents: Sequence[Cell]
) -> tuple[tuple[Cell, ...], list[str]]:
    """The cells, and notes on them."""
    compilers = {_apart_from_flavor(cell): cell for cell in parents if _has_compilers(cell)}
    images: dict[str, list[Cell]] = defaultdict(list)
    cells = []
    for named in name_images(file, table, resolved):
        cell = _cell(file, named, next(iter(images[named.name]), None))
        cells.append(_with_contents(file, table, cell, named.item, compilers))
        images[cell.name].append(cells[-1])
    placed = tuple(_placed(file, cell, images[cell.name], out) for cell in cells)
    require_own_tags((file, cell) for cell in placed)
    return placed, list(dict.fromkeys(note for cell in placed for note in _notes(file, cell)))


def _cell(file: MatrixFile, named: Named, other_architecture: Cell | None) -> Cell:
    item, parent = named.item, named.item.parent
    place = item.combination.include or next(iter(item.combination.nodes.values()), file.matrix.node)
    scalars = {key: value for key, value in item.values.items() if isinstance(value, str) and file.dockerfile}
    written = file.nodes["build_args"].mapping() if "build_args" in file.nodes else {}
    # What `--set` gives is text, never a template.
    given = {
        key: text if key in file.overridden else filled(written[key], {**item.values, "matrix": item.values})
        for key, text in file.build_args.items()
    }
    tagging = other_architecture.tagging if other_architecture else tagging_of(file, item.values, named.tag)
    earlier = parent.values if parent else {}
    return Cell(
        id=f"{named.name}-{item.architecture}",
        name=named.name,
        values=item.values,
        platform=f"linux/{item.architecture}",
        tags=references(file, tagging.fixed or [tagging.usual]),
        tagging=tagging,
        matrix=file.name,
        dockerfile=Path(),
        context=Path(),
        build_args=scalars
        | given
        | ({PARENT_ARGUMENT: parent.tags[0]} if parent and file.dockerfile else {}),
        target=file.target,
        findings=tuple(replace(found, file=str(file.path), line=place.line) for found in item.findings),
        recipe=item.recipe,
        is_rendered=not file.dockerfile,
        asked=item.asked,
        parent=parent,
        inherited=frozenset(key for key, value in earlier.items() if item.values[key] == value),
    )


def _with_contents(
    file: MatrixFile, table: Table, cell: Cell, item: Resolved, compilers: Mapping[str, Cell]
) -> Cell:
    ubuntu = table.ubuntu.get(table.normalise("ubuntu", str(cell.values.get("ubuntu"))))
    known = {"arch": cell.architecture, **({"codename": ubuntu.codename} if ubuntu else {})}
    variables = {variable.name for each in cell.lineage() for variable in each.contents.env}
    names = {**known, **cell.values, "matrix": cell.values}
    cell = replace(cell, contents=file.additions.for_cell(names, partial(keeps, cell=cell), variables))
    if not (stage := cell.contents.builder):
        return cell
    builder = replace(cell, recipe=item.devel or cell.recipe)
    if cell.parent and not _has_compilers(cell.parent):
        parent = compilers.get(_apart_from_flavor(cell.parent), cell.parent if cell.is_foreign else None)
        builder = replace(builder, parent=parent, inherited=cell.inherited if parent else frozenset())
    # It compiles against the image's own libraries. Other packages are left out, to keep it cached.
    shared = [each.contents for each in ([cell] if builder.parent else cell.lineage())][::-1]
    pinned = (word for contents in shared for word in contents.packages if "=" in word)
    repositories = {each.name: each for contents in (*shared, stage) for each in contents.repositories}
    stage = replace(stage, packages=(*pinned, *stage.packages), repositories=tuple(repositories.values()))
    return replace(cell, builder=replace(builder, contents=stage))


def _has_compilers(cell: Cell) -> bool:
    flavor = cell.recipe.stack.flavors[-1] if cell.recipe else DEVEL
    return bool(cell.values.get("flavor") == flavor)


def _apart_from_flavor(cell: Cell) -> str:
    asked = {key: node.data() for key, node in cell.asked.items() if key != "flavor"}
    return repr((cell.architecture, sorted(asked.items())))


def _placed(file: MatrixFile, cell: Cell, architectures: Sequence[Cell], out: Path) -> Cell:
    def rendered(each: Cell) -> object:
        values = without_architecture(each.values)
        return values, each.contents, [parent.name for parent in each.parents.values()]

    # Matrices share the output folder. The names of children, and of cuda.yaml's images, say whose they are.
    is_telling = cell.parent or (cell.recipe and file.name == cell.recipe.stack.name)
    name = cell.name if all(rendered(other) == rendered(cell) for other in architectures) else cell.id
    dockerfile = (
        file.dockerfile or out / (name if is_telling else f"{safe_name(file.name)}-{name}") / "Dockerfile"
    )
    reads_files = file.template or (cell.builder and cell.builder.contents.sources) or cell.contents.sources
    return replace(
        cell, dockerfile=dockerfile, context=file.context or (Path() if reads_files else dockerfile.parent)
    )


def _notes(file: MatrixFile, cell: Cell) -> Iterator[str]:
    if cell.parent and cell.builder and not cell.builder.parent:
        yield (
            f"{file.path}: where {cell.parent.matrix} has no {DEVEL} flavor of a cell, the builder has "
            "the same GPU libraries and PyTorch, but nothing else that the parent adds"
        )
    for name, pieces in (*cell.contents.env, *(cell.builder.contents.env if cell.builder else ())):
        if other := re.search(r"\$\{?[A-Z_]+\}?", "".join(pieces[::2])):
            yield f"{file.path}: in {name}, {other[0]} stays text, because no 'env' sets it before"
