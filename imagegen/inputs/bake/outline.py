"""What a bake file declares, as far as a glance shows. Its values are for buildx to work out."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

_BLOCK = re.compile(r'^[ \t]*(target|group|variable|function)[ \t]+"?([\w-]+)"?[ \t]*\{', re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*/\*.*?(\*/|\Z)", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Block:
    kind: str
    name: str
    file: str
    line: int | None
    body: str

    def attribute(self, name: str) -> str:
        """The start of its value: a whole list, or else one word."""
        found = re.search(rf'\b{name}"?\s*[=:]\s*(\[[^\]]*\]|"?[\w.-]*)', self.body)
        return found[1] if found else ""

    def names_in(self, attribute: str) -> list[str]:
        return re.findall(r'"([\w-]+)"', self.attribute(attribute))


def blocks_of(file: str, text: str) -> Iterator[Block]:
    if text.lstrip().startswith("{"):
        yield from _json_blocks(file, text)
        return
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    starts = list(_BLOCK.finditer(text))
    line, counted = 1, 0
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), len(text)], strict=False):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        yield Block(start[1], start[2], file, line, text[start.end() : end])


def _json_blocks(file: str, text: str) -> Iterator[Block]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return
    for kind in ("variable", "group", "target"):
        for name, body in declared.items() if isinstance(declared := document.get(kind), dict) else ():
            yield Block(kind, name, file, None, json.dumps(body))


def variable_values(blocks: Iterable[Block], env: Mapping[str, str]) -> dict[str, Any]:
    """Those that the environment sets, each with its variable's type.

    They reach buildx in a file: in its environment, a name such as LD_PRELOAD would act on the host.
    """
    return {
        block.name: _typed(env[block.name], block)
        for block in blocks
        if block.kind == "variable" and block.name in env
    }


def _typed(value: str, variable: Block) -> Any:
    kind, default = variable.attribute("type").strip('"'), variable.attribute("default")
    if kind in ("list", "set", "tuple"):
        return value.split(",") if value else []
    if kind == "bool" or (not kind and default in ("true", "false")):
        return value.lower() in ("1", "t", "true")
    number = r"-?\d{1,15}(\.\d+)?"
    if (kind == "number" or (not kind and re.fullmatch(number, default))) and re.fullmatch(number, value):
        return float(value) if "." in value else int(value)
    return value
