"""One version of one package, as an index, a .deb or dpkg's status describes it."""

from collections.abc import Mapping

from imagegen.managers.apt.formats.deb822 import only, parse_fields
from imagegen.managers.apt.formats.relations import Clause, parse_relations

RELATION_FIELDS = (
    *("pre-depends", "depends", "recommends", "suggests", "enhances"),
    *("conflicts", "breaks", "replaces", "provides"),
)
_FOR_SOLVING = only(
    *("package", "version", "architecture", "source", "multi-arch", "priority"),
    *("essential", "important", "protected", *RELATION_FIELDS),
)


class Package:
    """Compared by identity. An empty `version` stands for a package that exists in a version unknown."""

    __slots__ = ("_unread", "architecture", "name", "solving_fields", "source", "version")

    def __init__(self, fields: Mapping[str, str], unread: str = "") -> None:
        """`unread` is the whole stanza, where `fields` holds only those for solving."""
        self.solving_fields = fields
        """At least those that say what it is and how it relates to others, by lower-case name."""
        self._unread = unread
        self.name = fields.get("package", "").lower()
        self.version = fields.get("version", "")
        self.architecture = fields.get("architecture", "all")
        self.source = fields.get("source", self.name).partition(" ")[0]
        """The name of its source package."""

    @classmethod
    def parse(cls, stanza: str) -> "Package":
        return cls(parse_fields(stanza, _FOR_SOLVING), stanza)

    @property
    def fields(self) -> Mapping[str, str]:
        """All of them. Few of the packages that the solver looks at are ever asked for these."""
        if stanza := self._unread:
            self.solving_fields = parse_fields(stanza)
            self._unread = ""
        return self.solving_fields

    @property
    def filename(self) -> str:
        return self.fields.get("filename", "")

    @property
    def size(self) -> int | None:
        size = self.fields.get("size", "")
        return int(size) if size.isdecimal() and len(size) < 20 else None

    @property
    def sha256(self) -> str | None:
        return self.fields.get("sha256")

    @property
    def source_version(self) -> str:
        return self.solving_fields.get("source", "").partition("(")[2].rstrip(") ") or self.version

    def relations(self, field: str) -> tuple[Clause, ...]:
        """The clauses of one of the RELATION_FIELDS."""
        return parse_relations(self.solving_fields.get(field, ""))

    def mentioned_names(self) -> set[str]:
        clauses = (clause for field in RELATION_FIELDS for clause in self.relations(field))
        return {relation.name.partition(":")[0] for clause in clauses for relation in clause}

    def key(self, native_architecture: str) -> str:
        """The name that apt knows it by: only a foreign package carries its architecture."""
        is_native = self.architecture in (native_architecture, "all")
        return self.name if is_native else f"{self.name}:{self.architecture}"

    def to_text(self) -> str:
        return "".join(f"{name.title()}: {value}\n" for name, value in self.fields.items())

    def __str__(self) -> str:
        return f"{self.name} {self.version}".rstrip()

    def __repr__(self) -> str:
        return f"<Package {self}>"
