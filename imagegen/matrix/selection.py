"""Which cells a command works on, from its options or from the lines of a comment."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from imagegen.document import Node
from imagegen.errors import did_you_mean
from imagegen.matrix.selector import Filter, parse_assignment, parse_assignments, selector_of

DIRECTIVES = ("/test", "/only", "/skip", "/var")


@dataclass(frozen=True)
class Selection:
    """Each part as its user wrote it, with the option or the line that an error should name."""

    presets: tuple[Node, ...] = ()
    only: tuple[Node, ...] = ()
    skip: tuple[Node, ...] = ()
    assignments: tuple[Node, ...] = ()
    changed_since: str | None = None

    @property
    def cells(self) -> Filter:
        """All of `only` make one selector; each of `skip` is one of its own."""
        wanted = [node for text in self.only for node in parse_assignments(text)]
        return Filter(
            (selector_of(wanted),) if wanted else (),
            tuple(selector_of(parse_assignments(text)) for text in self.skip),
        )

    @property
    def values(self) -> dict[str, Node]:
        return {node.key: node for node in map(parse_assignment, self.assignments)}

    @property
    def is_everything(self) -> bool:
        return self == Selection()

    def with_directives(self, comment: str, file: str) -> "Selection":
        """Add a comment's `/test`, `/only`, `/skip` and `/var` lines. Its prose, quotes and code are left."""
        found: dict[str, list[Node]] = {directive: [] for directive in DIRECTIVES}
        for number, line in _unfenced_lines(comment):
            word, _, rest = line.replace("\t", " ").strip().partition(" ")
            node = Node(rest.strip(), file, number, word)
            if word.lower() in found:
                found[word.lower()].append(node)
            elif re.fullmatch(r"/\w+", word) and (near := did_you_mean(word, DIRECTIVES)):
                raise node.error(f"unknown directive {word!r}{near}")
        presets = [replace(node, value=name) for node in found["/test"] for name in node.text().split()]
        return replace(
            self,
            presets=(*self.presets, *presets),
            only=(*self.only, *found["/only"]),
            skip=(*self.skip, *found["/skip"]),
            assignments=(*self.assignments, *found["/var"]),
        )


def has_directives(comment: str) -> bool:
    return any(line.lower().split()[0] in DIRECTIVES for _, line in _unfenced_lines(comment) if line.strip())


def require_settable(values: Mapping[str, Node], known: Collection[str]) -> None:
    for key, node in values.items():
        if key not in known:
            hint = did_you_mean(key, known) or f"; there is {', '.join(sorted(known)) or 'none'}"
            raise node.key_error(f"{key!r} is no axis or build argument{hint}")


def _unfenced_lines(comment: str) -> Iterable[tuple[int, str]]:
    fenced = False
    for number, line in enumerate(re.split(r"\r?\n", comment), 1):
        if re.fullmatch(r"\s*(```+|~~~+)[^`]*", line):
            fenced = not fenced
        elif not fenced:
            yield number, line
