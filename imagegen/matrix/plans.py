"""Matrix files and a selection, to the cells that a command works on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from imagegen.document import Node
from imagegen.errors import InputError, did_you_mean
from imagegen.files import read_as_saved
from imagegen.matrix.cell import DEFAULT_OUT, PARENT_ARGUMENT, Cell, Plan
from imagegen.matrix.cells import plan_cells
from imagegen.matrix.family import Guard, load_families
from imagegen.matrix.file import MatrixFile, Preset, find_matrices
from imagegen.matrix.matching import keeps, selector_values
from imagegen.matrix.selection import Selection, require_settable
from imagegen.matrix.selector import Filter
from imagegen.matrix.tags import require_own_tags
from imagegen.table.load import load_table


@dataclass(frozen=True)
class MatrixPlan:
    file: MatrixFile
    plan: Plan
    """The whole matrix."""
    cells: tuple[Cell, ...]
    """The cells that were chosen."""
    parent: "MatrixPlan | None" = None
    """The plan of the file that `from` names. Which of its cells were chosen is not told here."""

    def is_optional(self, cell: Cell) -> bool:
        """What is built on an optional cell cannot be required."""
        if self.parent and any(map(self.parent.is_optional, cell.parents.values())):
            return True
        return bool(self.file.optional) and keeps(Filter(self.file.optional), cell)

    @property
    def is_overridden(self) -> bool:
        """`--set` or a preset has given it, or an ancestor, a value."""
        return any(file.overridden for file in self.file.lineage)

    def lineage(self) -> Iterator["MatrixPlan"]:
        """Itself, its parent, and so on."""
        plan: MatrixPlan | None = self
        while plan:
            yield plan
            plan = plan.parent

    def choosing(self, ids: Iterable[str]) -> "MatrixPlan":
        wanted = set(ids)
        return replace(self, cells=tuple(cell for cell in self.plan.cells if cell.id in wanted))


def plan_matrices(
    paths: Sequence[Path],
    selection: Selection | None = None,
    out: Path = DEFAULT_OUT,
    guard: Guard | None = None,
) -> list[MatrixPlan]:
    """One plan for each file, parents first. Only `--changed-since` may leave all without a chosen cell."""
    selection, named = selection or Selection(), find_matrices(paths)
    files = load_families(named, guard)
    presets = _presets(files, selection.presets)
    planned: dict[Path, MatrixPlan] = {}
    picked: dict[Path, set[str]] = {}
    for file, values, chosen in zip(files, _assignments(files, selection.values), presets, strict=True):
        parent = planned[file.parent.path] if file.parent else None
        planned[file.path] = plan = _plan(
            file.with_values(_preset_values(file, chosen) | values), parent, out
        )
        picked[file.path] = _picked(plan, chosen, picked[parent.file.path] if parent else set())
    _require_distinct_images(planned.values())
    wanted = {path.resolve() for path in named}
    plans = [plan for path, plan in planned.items() if path.resolve() in wanted]
    if selection.presets:
        plans = [plan.choosing(picked[plan.file.path]) for plan in plans]
    plans = _narrowed(plans, selection.cells, [preset for chosen in presets for preset in chosen])
    if selection.changed_since is None:
        return plans
    from imagegen.matrix.changed import changed_cells
    from imagegen.matrix.changes import Changes

    changed = changed_cells(
        [(plan.file, plan.plan) for plan in planned.values()], Changes(selection.changed_since), out
    )
    return [plan.choosing(changed[plan.file.path] & {cell.id for cell in plan.cells}) for plan in plans]


def _plan(file: MatrixFile, parent: MatrixPlan | None, out: Path) -> MatrixPlan:
    if parent:
        file = replace(file, parent=parent.file)
        if file.dockerfile and PARENT_ARGUMENT not in _arguments(file.dockerfile, [PARENT_ARGUMENT]):
            raise file.nodes["from"].error(
                f"{file.dockerfile} cannot get the parent's image: "
                f"start it with `ARG {PARENT_ARGUMENT}` and `FROM ${{{PARENT_ARGUMENT}}}`"
            )
    plan = plan_cells(file, load_table(), out, parent.plan.cells if parent else ())
    _require_own_keys(file, plan)
    return MatrixPlan(file, plan, plan.cells, parent)


def _picked(plan: MatrixPlan, presets: Sequence[Preset], parents: set[str]) -> set[str]:
    """A child that has none of the chosen presets follows its parent's."""
    if presets:
        return {cell.id for cell in plan.cells if any(keeps(preset.cells, cell) for preset in presets)}
    return {cell.id for cell in plan.cells if cell.parent and cell.parent.id in parents}


def _require_distinct_images(plans: Iterable[MatrixPlan]) -> None:
    """In a family, an id or a tag is how one cell finds another."""
    families: dict[Path, list[MatrixPlan]] = {}
    for plan in plans:
        families.setdefault(plan.file.lineage[0].path, []).append(plan)
    for family in (family for family in families.values() if family[1:]):
        owners: dict[str, Path] = {}
        for plan in family:
            for cell in plan.cells:
                if owners.setdefault(cell.id, plan.file.path) != plan.file.path:
                    raise InputError(
                        f"{owners[cell.id]} has the cell {cell.id} too; rename one", plan.file.path
                    )
        require_own_tags((plan.file, cell) for plan in family for cell in plan.cells)


def _presets(files: Sequence[MatrixFile], names: Sequence[Node]) -> list[list[Preset]]:
    known = list(dict.fromkeys(name for file in files for name in file.presets))
    for node in names:
        if node.text() not in known:
            hint = did_you_mean(node.text(), known) or f"; there is {', '.join(known) or 'none'}"
            raise node.error(f"no preset is named {node.text()!r}{hint}")
    return [[file.presets[node.text()] for node in names if node.text() in file.presets] for file in files]


def _preset_values(file: MatrixFile, presets: Iterable[Preset]) -> dict[str, Node]:
    values: dict[str, Node] = {}
    for preset in presets:
        require_settable(preset.values, _settable(file, preset.values))
        for key, node in preset.values.items():
            if values.setdefault(key, node).value != node.value:
                raise node.error(f"two chosen presets set {key!r}, to {values[key].value} and {node.value}")
    return values


def _arguments(dockerfile: Path, asked: Iterable[str]) -> set[str]:
    from imagegen.dockerfile.arguments import argument_names

    return argument_names(read_as_saved(dockerfile), asked)


def _settable(file: MatrixFile, asked: Iterable[str]) -> set[str]:
    own = {*file.matrix.keys, *file.build_args}
    if file.dockerfile:
        own |= {"arch"} | _arguments(file.dockerfile, asked)
    else:
        own |= {"base", *load_table().axis_names}
    return own - {"base", PARENT_ARGUMENT} if file.parent else own


def _assignments(files: Sequence[MatrixFile], values: Mapping[str, Node]) -> list[dict[str, Node]]:
    """A value goes to the files that have its axis, or else to the oldest of each family that can take it."""
    if not values:
        return [{} for _ in files]
    settable = {file.path: _settable(file, values) for file in files}
    require_settable(values, set().union(*settable.values()))
    axes = {key for file in files for key in file.matrix.keys}

    def takes(file: MatrixFile, key: str) -> bool:
        if key in axes:
            return key in file.matrix.keys
        is_inherited = any(key in settable[each.path] - each.build_args.keys() for each in file.lineage[:-1])
        return key in file.build_args or (key in settable[file.path] and not is_inherited)

    return [{key: node for key, node in values.items() if takes(file, key)} for file in files]


def _require_own_keys(file: MatrixFile, plan: Plan) -> None:
    filters = [Filter(file.optional), *(test.cells for test in file.tests), *file.additions.filters()]
    filters += [preset.cells for preset in file.presets.values()]
    if asked := {key for each in filters for selector in (*each.only, *each.skip) for key in selector.wanted}:
        known = {key for cell in plan.cells for key in selector_values(cell)} | _settable(file, asked)
        for wanted in filters:
            wanted.require_keys(known)


def _narrowed(plans: list[MatrixPlan], wanted: Filter, presets: Sequence[Preset]) -> list[MatrixPlan]:
    if wanted == Filter() and not presets:
        return plans
    labels = [selector_values(cell) for plan in plans for cell in plan.plan.cells]
    wanted.require_keys({key for cell in labels for key in cell})
    plans = [replace(plan, cells=tuple(cell for cell in plan.cells if keeps(wanted, cell))) for plan in plans]
    if not any(plan.cells for plan in plans):
        asked = [wanted, *(preset.cells for preset in presets)]
        only = tuple(selector for each in asked for selector in each.only)
        raise Filter(only, tuple(selector for each in asked for selector in each.skip)).nothing_among(labels)
    return plans
