"""What a lock fixes in the Dockerfiles that are rendered."""

from collections.abc import Mapping

from imagegen.files import read_text
from imagegen.generate.images.pins import LockedPins
from imagegen.lock.file import LockedCell, hash_of, load_lock, lock_path
from imagegen.matrix.cell import Cell, Plan
from imagegen.matrix.file import MatrixFile

VENV = "/opt/venv"


def inputs_of(file: MatrixFile, cell: Cell) -> str:
    """A hash of what decides a cell's bases and packages. Comments, tags and CI settings do not."""
    return hash_of(
        {
            "values": dict(cell.values),
            "platform": cell.platform,
            "base": cell.recipe and cell.recipe.base,
            "packages": sorted(cell.contents.packages),
            "template": file.template,
            "dockerfile": file.dockerfile and file.dockerfile.as_posix(),
            "build_args": dict(cell.build_args),
            "target": cell.target,
            # Left out where empty, so that the hashes in earlier locks still hold.
            **{key: value for key, value in _later_inputs(cell).items() if value},
        }
    )


def _later_inputs(cell: Cell) -> dict[str, object]:
    contents = cell.contents
    files = (cell.context / path for install in contents.pip for path in install.files)
    return {
        "parent": cell.parent and cell.parent.id,
        "repositories": contents.repositories,
        "pip": contents.pip,
        "requirements": [read_text(path).split() for path in files if path.is_file()],
        "run": contents.run,
        "builder": bool(cell.builder),
    }


def pins_of(locked: LockedCell) -> LockedPins:
    packages = {name: package.version for name, package in locked.packages.items()}
    python = locked.python.get(VENV) or {
        name: v for each in locked.python.values() for name, v in each.items()
    }
    return LockedPins(locked.bases, packages, python)


def locked_pins(file: MatrixFile, plan: Plan) -> Mapping[str, LockedPins]:
    """By cell id. A cell that has changed keeps only its bases: old versions must not overrule the matrix."""
    lock = load_lock(file.path)
    return {
        cell.id: pins_of(locked) if locked.inputs == inputs_of(file, cell) else LockedPins(locked.bases)
        for cell in plan.cells
        if lock and (locked := lock.cells.get(cell.id))
    }


def lock_notes(file: MatrixFile, plan: Plan) -> list[str]:
    if not (lock := load_lock(file.path)):
        return []
    known = {id: cell.inputs for id, cell in lock.cells.items()}
    if not (stale := sum(known.get(cell.id) != inputs_of(file, cell) for cell in plan.cells)):
        return []
    share = f"{stale} of {len(plan.cells)} cells"
    return [f"{lock_path(file.path)} is out of date for {share}, whose packages float; run `imagegen lock`"]
