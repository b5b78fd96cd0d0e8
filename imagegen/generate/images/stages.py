"""A rendered Dockerfile from its stages: the builder, if there is one, and the image."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from imagegen.generate.images.context import OWN_NAME, template_names
from imagegen.generate.images.jinja import BUNDLED, BUNDLED_PREFIX, Templates
from imagegen.generate.images.labels import BASE_DIGEST, BASE_NAME, base_labels, final_base
from imagegen.generate.images.pins import LockedPins
from imagegen.matrix.cell import BUILDER_PARENT_ARGUMENT, PARENT_ARGUMENT, Cell
from imagegen.matrix.contents.additions import CONTENT_KEYS
from imagegen.matrix.file import MatrixFile

COMMON_TEMPLATE = "image.Dockerfile.j2"
_FROM = re.compile(r"^[ \t]*FROM[ \t].*", re.MULTILINE | re.IGNORECASE)


class _Watched(Mapping[str, Any]):
    """Remembers what a template has looked at. Unlike a dict, it has no method that hides the key `copy`."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values
        self.seen: set[str] = set()

    def __getitem__(self, key: str) -> Any:
        self.seen.add(key)
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class Renderer:
    def __init__(self, file: MatrixFile) -> None:
        self._file, self._templates = file, Templates(file)

    def render(self, cells: Sequence[Cell], pins: LockedPins) -> str:
        """`cells` are the architectures that share the file."""
        text, parents = self._image(cells, pins), cells[0].parents
        arguments = "".join(f"ARG {argument}={parent.tags[0]}\n" for argument, parent in parents.items())
        # Above the template's first stage, and below its own global ARG lines.
        start = first.start() if (first := _FROM.search(text)) else 0
        return arguments + text[:start] + self._builder(cells, pins) + text[start:]

    def _image(self, cells: Sequence[Cell], pins: LockedPins) -> str:
        cell, names = cells[0], template_names(self._file, cells, pins, PARENT_ARGUMENT)
        names[OWN_NAME] = steps = _Watched(names[OWN_NAME])
        text = self._templates.render(_template_of(cell), names, is_final_stage=True)
        self._require_used(cell, steps, text)
        if _FROM.findall(text)[-1:] == [f"FROM {names['base']}"] and not cell.target:
            return text
        if (base := final_base(text, cell)) == names["base"]:
            return text
        labels = {key: value for key, value in names["labels"].items() if key not in (BASE_NAME, BASE_DIGEST)}
        names["labels"] = labels | base_labels(base) | dict(self._file.labels)
        return self._templates.render(_template_of(cell), names, is_final_stage=True)

    def _require_used(self, cell: Cell, steps: _Watched, text: str) -> None:
        """A template that replaces the bundled one must not drop a key in silence."""
        nodes = self._file.nodes
        if cell.parent and PARENT_ARGUMENT not in text:
            raise nodes["from"].error("the template does not build on the parent; write `FROM {{ base }}`")
        unseen = (key for key in CONTENT_KEYS if key in nodes and key not in ("packages", "secrets"))
        if key := next((key for key in unseen if key not in steps.seen), None):
            hint = f'extend "{BUNDLED_PREFIX}{_template_of(cell)}", or use `{OWN_NAME}.{key}`'
            raise nodes[key].key_error(f"the template leaves {key!r} out; {hint}")

    def _builder(self, cells: Sequence[Cell], pins: LockedPins) -> str:
        if not (builders := [cell.builder for cell in cells if cell.builder]):
            return ""
        cell, builder = cells[0], builders[0]
        argument = PARENT_ARGUMENT if builder.parent is cell.parent else BUILDER_PARENT_ARGUMENT
        # The locked packages are those of the image's own flavor.
        is_same = builder.parent is cell.parent and builder.recipe == cell.recipe
        locked = pins.packages if is_same else {}
        names = template_names(self._file, builders, LockedPins(pins.bases, locked), argument)
        names |= {"base": f"{names['base']} AS builder", "labels": {}}
        names[OWN_NAME] = _Watched(names[OWN_NAME] | {"user": None})
        own = _template_of(builder)
        template = BUNDLED_PREFIX + (own if BUNDLED.joinpath(own).is_file() else COMMON_TEMPLATE)
        return self._templates.render(template, names, is_final_stage=False).rstrip("\n") + "\n\n"


def _template_of(cell: Cell) -> str:
    return cell.recipe.stack.template if cell.recipe else COMMON_TEMPLATE
