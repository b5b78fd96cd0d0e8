"""A package as the resolver sees it: its relations parsed, and bound to the system's architectures."""

from collections.abc import Iterator
from functools import cache, cached_property

from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.formats.relations import NO_VERSION, Clause, Relation
from imagegen.managers.apt.formats.version import version_key

_PRIORITY_RANKS = {"": 0, "required": 1, "important": 2, "standard": 3, "optional": 4}
LOWEST_PRIORITY = 5
SIBLINGS = ":*"
"""Ends the name under which a package's builds for several architectures meet."""


class _UnknownVersion(str):
    """A version key that lies inside every range."""

    def __ge__(self, other: str) -> bool:
        return True

    def __lt__(self, other: str) -> bool:
        return True


class Architectures:
    """Owns the nodes, so that every cell on the same architectures shares their parsed relations."""

    def __init__(self, native: str, foreign: tuple[str, ...]) -> None:
        self.native = native
        self.foreign = foreign
        self.all = (native, *foreign)
        self._nodes: dict[Package, PackageVersion] = {}

    def node(self, package: Package) -> "PackageVersion":
        return self._nodes.get(package) or self._nodes.setdefault(package, PackageVersion(package, self))

    def key(self, name: str, architecture: str) -> str:
        return name if architecture in (self.native, "all", "native") else f"{name}:{architecture}"


@cache
def architectures_of(native: str, foreign: tuple[str, ...]) -> Architectures:
    return Architectures(native, tuple(name for name in foreign if name != native))


class PackageVersion:
    # Slots are the quickest to read. What is worked out on demand goes in the dictionary.
    __slots__ = (
        *("package", "key", "version", "order", "offers", "entries", "is_coinstallable", "twins"),
        *("_architectures", "_multi_arch", "__dict__"),
    )

    def __init__(self, package: Package, architectures: Architectures) -> None:
        self.package = package
        self.key = package.key(architectures.native)
        self.version = package.version
        self.order = version_key(package.version) if package.version else _UnknownVersion()
        self._architectures = architectures
        self._multi_arch = package.solving_fields.get("multi-arch", "")
        self.offers = tuple(self._offers())
        """Each name that it answers to, with the version key under which it does."""
        self.entries = tuple([(name, ((order, self),)) for name, order in self.offers])
        """The same, ready for a Selection to take."""
        self.is_coinstallable = self._multi_arch == "same"
        self.twins: tuple[str, ...] = ()
        """The keys of the same name in the other architectures."""
        if architectures.foreign:
            keys = (architectures.key(package.name, each) for each in architectures.all)
            self.twins = tuple(key for key in keys if key != self.key)

    @cached_property
    def depends(self) -> tuple[Clause, ...]:
        return self.clauses("pre-depends") + self.clauses("depends")

    @cached_property
    def recommends(self) -> tuple[Clause, ...]:
        return self.clauses("recommends")

    @cached_property
    def suggests(self) -> tuple[Clause, ...]:
        return self.clauses("suggests")

    @cached_property
    def breaks(self) -> tuple[Relation, ...]:
        """Told from its Conflicts by identity, even where they are written alike."""
        written = tuple(Relation(r.name, r.operator, r.version) for r in self._exclusions("breaks"))
        if not (self._architectures.foreign and self._multi_arch == "same"):
            return written
        out_of_step = (Relation(self.package.name + SIBLINGS, sign, self.version) for sign in ("<<", ">>"))
        return (*written, *out_of_step)

    @cached_property
    def excludes(self) -> tuple[Relation, ...]:
        """Conflicts and Breaks."""
        stands_alone = self._architectures.foreign and self._multi_arch != "same"
        siblings = (Relation(self.package.name + SIBLINGS),) if stands_alone else ()
        return self._exclusions("conflicts") + self.breaks + siblings

    @cached_property
    def needed_names(self) -> frozenset[str]:
        return frozenset(relation.name for clause in self.depends for relation in clause)

    @cached_property
    def excluded_names(self) -> frozenset[str]:
        return frozenset(relation.name for relation in self.excludes)

    @cached_property
    def related_names(self) -> frozenset[str]:
        recommended = (relation.name for clause in self.recommends for relation in clause)
        return self.needed_names.union(self.excluded_names, recommended)

    @cached_property
    def versioned_names(self) -> frozenset[str]:
        clauses = self.depends + self.recommends
        return frozenset(relation.name for clause in clauses for relation in clause if relation.operator)

    @cached_property
    def capped_names(self) -> frozenset[str]:
        """The names that it needs or recommends, but not above some version."""
        relations = (relation for clause in self.depends + self.recommends for relation in clause)
        return frozenset(relation.name for relation in relations if relation.operator[:1] in ("=", "<"))

    @property
    def priority(self) -> int:
        """1 for `required`, down to 5 for `extra`. With no Priority it is 0, which apt ranks first."""
        return _PRIORITY_RANKS.get(self.package.solving_fields.get("priority", ""), LOWEST_PRIORITY)

    def satisfies(self, relation: Relation) -> bool:
        for name, order in self.offers:
            if name == relation.name and relation.low <= order < relation.high:
                return True
        return False

    def is_excluded_by(self, owner: "PackageVersion", relation: Relation) -> bool:
        """A package never conflicts with itself, and a version that is unknown is taken to be recent."""
        if self.package.name == owner.package.name and not relation.name.endswith(SIBLINGS):
            return False
        return (
            self.key != owner.key and self.satisfies(relation) and bool(self.version or not relation.operator)
        )

    def clauses(self, field: str) -> tuple[Clause, ...]:
        if (written := self.package.solving_fields.get(field)) is None:
            return ()
        clauses = self.package.relations(field)
        is_foreign = self.key != self.package.name
        if not is_foreign and f":{self._architectures.native}" not in written:
            return clauses
        return tuple(tuple(self._bound(r, self.package.architecture) for r in clause) for clause in clauses)

    def _exclusions(self, field: str) -> tuple[Relation, ...]:
        if field not in self.package.solving_fields:
            return ()
        return tuple(
            self._bound(relation, architecture)
            for clause in self.package.relations(field)
            for relation in clause
            for architecture in self._architectures.all
        )

    def _bound(self, relation: Relation, architecture: str) -> Relation:
        name, _, qualifier = relation.name.partition(":")
        key = self._architectures.key(name, qualifier or architecture)
        return relation if key == relation.name else Relation(key, relation.operator, relation.version)

    def _offers(self) -> Iterator[tuple[str, str]]:
        package, architectures = self.package, self._architectures
        names = [(package.name, self.order)]
        for provided, *_ in package.relations("provides"):
            names.append((provided.name, provided.low if provided.operator == "=" else NO_VERSION))
        served = architectures.all if self._multi_arch == "foreign" else (package.architecture,)
        for name, order in names:
            for architecture in served:
                yield architectures.key(name, architecture), order
            if self._multi_arch == "allowed" or not self.version:
                yield f"{name}:any", order
        if architectures.foreign:
            yield package.name + SIBLINGS, self.order

    def __str__(self) -> str:
        return f"{self.key} {self.version}".rstrip()
