"""Builds from all readers, put together: each once, with an id of its own and with its parents."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from imagegen.check.contexts import IMAGE_CONTEXT
from imagegen.check.graph import StageGraph
from imagegen.check.model import Build
from imagegen.errors import InputError
from imagegen.image.reference import short_name
from imagegen.machine.marked import from_marked
from imagegen.machine.values import is_known
from imagegen.matrix.values import flatten, unique_names

MAX_GENERATIONS = 50


def related(
    builds: Sequence[Build], settled: Sequence[Build] = (), *, keep_cells: bool = False
) -> list[Build]:
    """`settled` builds stay as they are, and may be parents. With `keep_cells`, two ids never become one."""
    family = _Family([*settled, *builds])

    def key(build: Build) -> Hashable:
        return family.identity(build), keep_cells and (build.id, build.source)

    made = {key(build): build for build in settled}
    copies: dict[Hashable, list[Build]] = {}
    for build in (build for build in builds if key(build) not in made):
        copies.setdefault(key(build), []).append(build)
    names = unique_names([*(build.id for build in settled), *(same[0].id for same in copies.values())])
    ids = dict(zip(copies, names[len(settled) :], strict=True))

    def standing_for(build: Build) -> Build:
        if (own := key(build)) in copies and own not in made:
            parents = {name: standing_for(parent) for name, parent in family.parents(copies[own][0]).items()}
            made[own] = replace(_merged(copies[own]), id=ids[own], parents=parents)
        return made.get(own, build)

    return [standing_for(same[0]) for same in copies.values()]


def _merged(same: Sequence[Build]) -> Build:
    return replace(
        same[0],
        tags=tuple(dict.fromkeys(tag for build in same for tag in build.tags)),
        findings=tuple(dict.fromkeys(finding for build in same for finding in build.findings)),
    )


class _Family:
    """Builds are told apart by `id()` here: two that are equal may still have different parents."""

    def __init__(self, builds: Sequence[Build]) -> None:
        self._order = {id(build): position for position, build in enumerate(builds)}
        self._parents: dict[int, dict[str, Build]] = {}
        self._identities: dict[int, int] = {}
        self._numbers: dict[Hashable, int] = {}
        self._open: list[int] = []
        self._makers: dict[tuple[str, str], list[Build]] = {}
        self._images = {id(build): _images_of(build) for build in builds if build.tags and not build.matrix}
        for build in builds:
            # One that is built on its own tag extends the published image, which the others get too.
            own = set(self._images.get(id(build), {}).values())
            for tag in {short_name(from_marked(tag)) for tag in build.tags} - own:
                self._makers.setdefault((tag, build.platform), []).append(build)

    def identity(self, build: Build) -> int:
        """The same for two builds that make the same image."""
        if id(build) not in self._identities:
            parents = {short_name(name): self.identity(each) for name, each in self.parents(build).items()}

            def meaning(value: str | None) -> Hashable:
                return value and parents.get(short_name(value), value if is_known(value) else None)

            key = (
                *(build.path, build.dockerfile, build.context, build.target, build.platform),
                frozenset((name, meaning(value)) for name, value in build.build_args.items()),
                frozenset((name, parents.get(name, value)) for name, value in build.contexts.items()),
                frozenset(parents.values()),
            )
            self._identities[id(build)] = self._numbers.setdefault(key, len(self._numbers))
        return self._identities[id(build)]

    def parents(self, build: Build) -> dict[str, Build]:
        if id(build) not in self._parents:
            self._open.append(id(build))
            may_link = self._makers and len(self._open) <= MAX_GENERATIONS and not build.matrix
            images = self._images.get(id(build)) or _images_of(build) if may_link else {}
            found = {name: maker for name, image in images.items() if (maker := self._maker(image, build))}
            self._parents[id(build)] = found | dict(build.parents)
            for parent in self._parents[id(build)].values():
                self.parents(parent)
            self._open.pop()
        return self._parents[id(build)]

    def _is_open(self, build: Build) -> bool:
        """Whether taking it for a parent would close a circle."""
        return id(build) in self._open or any(map(self._is_open, build.parents.values()))

    def _maker(self, image: str, child: Build) -> Build | None:
        """Of several builds that give the tag, the child's closest kin. None where that cannot be told."""
        name, _, digest = image.partition("@")
        spellings = [image]
        if not is_known(digest):
            spellings += [f"{name.rpartition(':')[0] or name}@{digest}", short_name(name)]
        makers = next(filter(None, (self._makers.get((each, child.platform)) for each in spellings)), [])
        makers = [maker for maker in makers if not self._is_open(maker)]
        if len(makers) < 2:
            return makers[0] if makers else None
        kinship = [_kinship(maker, child) for maker in makers]
        best = max(kinship)
        closest = [maker for maker, each in zip(makers, kinship, strict=True) if each == best]
        earlier = [maker for maker in closest if self._order[id(maker)] < self._order.get(id(child), 0)]
        if earlier and all(_file(each) == _file(child) and each.values == child.values for each in closest):
            return earlier[-1]
        return closest[0] if len({self.identity(maker) for maker in closest}) == 1 else None


def _file(build: Build) -> str:
    return build.workflow or build.source.rpartition(":")[0] or build.source


def _kinship(maker: Build, child: Build) -> tuple[bool, bool, int, bool]:
    theirs, ours = flatten(maker.values), flatten(child.values)
    agreed = [theirs[key] == ours[key] for key in theirs.keys() & ours.keys()]
    return _file(maker) == _file(child), all(agreed), sum(agreed), bool(maker.workflow)


def _images_of(build: Build) -> dict[str, str]:
    """For each name that the Dockerfile reads from outside, the image that it stands for."""
    try:
        graph = StageGraph(build)
        names = graph.images
    except InputError:
        return {}
    contexts = {name: from_marked(graph.context(name) or IMAGE_CONTEXT + name) for name in names}
    return {
        name: short_name(context.removeprefix(IMAGE_CONTEXT))
        for name, context in contexts.items()
        if context.startswith(IMAGE_CONTEXT) and name != "scratch"
    }
