"""What `render` must write and remove for the output folder to match the matrices."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from imagegen.errors import InputError
from imagegen.files import read_text, remove_drafts, write_atomically
from imagegen.generate.images import bake
from imagegen.generate.images.dockerfile import dockerfile_texts, generated_from, matrix_name
from imagegen.generate.images.pins import LockedPins
from imagegen.matrix.cell import Cell
from imagegen.matrix.plans import MatrixPlan

_HEIRS_NAMED = 3


@dataclass(frozen=True)
class Output:
    texts: Mapping[Path, str]
    """Every file that the chosen cells need."""
    outdated: Sequence[Path]
    """Those of them that are missing or differ."""
    stale: Sequence[Path]
    """Files of ours that no cell needs any more."""
    lost_tags: Sequence[str]
    """A line for each tag of the last rendering that no image has now."""
    folder: Path

    def apply(self) -> None:
        for folder in (self.folder, *self.folder.glob("*/")):
            remove_drafts(folder)
        for path in self.outdated:
            write_atomically(path, self.texts[path])
        for path in self.stale:
            path.unlink()
            # It stays if the user keeps something in it.
            with contextlib.suppress(OSError):
                path.parent.rmdir()


def plan_output(
    plans: Sequence[MatrixPlan], pins: Sequence[Mapping[str, LockedPins]], out: Path, whole: bool
) -> Output:
    """`pins` has an item for each plan. Only `whole` matrices can tell that a file is stale."""
    _require_own_tags(plans)
    bake_path = out / bake.NAME
    if (baked := bake.Bake.read(bake_path)) is None:
        raise _not_ours(bake_path)
    written_before, tags_before = baked.dockerfiles(), baked.tags()
    baked.matrices = {name: targets for name, targets in baked.matrices.items() if Path(name).exists()}
    texts: dict[Path, str] = {}
    for plan, locked in zip(plans, pins, strict=True):
        dockerfiles = dockerfile_texts(plan.file, plan.plan, locked)
        chosen = {cell.dockerfile: dockerfiles[cell.dockerfile] for cell in plan.cells}
        if not plan.file.dockerfile:
            if clash := next((path for path in chosen if path in texts), None):
                raise InputError(f"would write {clash}, as another matrix does; rename one", plan.file.path)
            texts |= chosen
        above = plan.parent if plan.parent and matrix_name(plan.parent.file) in baked.matrices else None
        baked.set_cells(matrix_name(plan.file), _ready(plan, texts), _ready(above, texts) if above else ())
    present = {path: _text_of(path) for path in (*texts, bake_path) if path.exists()}
    for path in texts:
        if (
            path in present
            and not generated_from(path, present[path])
            and path.resolve() not in written_before
        ):
            raise _not_ours(path)
    texts[bake_path] = baked.text()
    outdated = [path for path, text in texts.items() if present.get(path) != text]
    stale = list(_stale(plans, texts, out)) if whole else []
    return Output(texts, outdated, stale, list(_lost_tags(tags_before, baked.tags())), out)


def _ready(plan: MatrixPlan, texts: Mapping[Path, str]) -> list[Cell]:
    return [cell for cell in plan.plan.cells if cell.dockerfile in texts or cell.dockerfile.exists()]


def _lost_tags(before: Mapping[str, Sequence[str]], after: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Whoever pulls such a tag would get its last image for ever, and no error."""
    old, new = ({tag for tags in each.values() for tag in tags} for each in (before, after))
    for matrix, tags in before.items():
        added = {tag: _words(tag) for tag in after.get(matrix, ()) if tag not in old}
        for tag in (tag for tag in tags if tag not in new):
            words = _words(tag)
            heirs = [other for other, others in added.items() if words <= others or others <= words]
            instead = f"; it becomes {' or '.join(heirs[:_HEIRS_NAMED])}" if heirs else ""
            yield f"{matrix}: the tag {tag} is no longer published{instead}"


def _words(tag: str) -> set[str]:
    return set(tag.rpartition(":")[2].split("-"))


def _not_ours(path: Path) -> InputError:
    return InputError("was not written by imagegen; move it, or choose another folder with --out", path)


def _text_of(path: Path) -> str:
    """What cannot be read as text is not what we wrote."""
    try:
        return read_text(path, bake.MAX_BYTES)
    except InputError:
        return ""


def _stale(plans: Sequence[MatrixPlan], needed: Mapping[Path, str], out: Path) -> Iterator[Path]:
    rendered = {matrix_name(plan.file) for plan in plans}
    adopted = {plan.file.dockerfile.resolve() for plan in plans if plan.file.dockerfile}
    for path in sorted(out.glob("*/Dockerfile")):
        if path not in needed and not path.parent.is_symlink() and path.resolve() not in adopted:
            matrix = generated_from(path, _text_of(path))
            if matrix and (matrix in rendered or not Path(matrix).exists()):
                yield path


def _require_own_tags(plans: Sequence[MatrixPlan]) -> None:
    owners: dict[str, Path] = {}
    for plan in plans:
        for tag in (tag for cell in plan.plan.cells for tag in cell.tags):
            if owners.setdefault(tag, plan.file.path) != plan.file.path:
                raise InputError(f"an image of {owners[tag]} has the tag {tag} too", plan.file.path)
