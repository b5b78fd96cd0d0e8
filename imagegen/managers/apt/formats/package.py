"""One version of one package, as an index, a .deb or dpkg's status describes it."""

from collections.abc import Mapping

from imagegen.managers.apt.formats.deb822 import parse_fields
from imagegen.managers.apt.formats.relations import Clause, parse_relations

RELATION_FIELDS = (
    *("pre-depends", "depends", "recommends", "suggests", "enhances"),
    *("conflicts", "breaks", "replaces", "provides"),
)


class Package:
    """Compared by identity. An empty `version` stands for a package that exists in a version unknown."""

    __slots__ = ("architecture", "fields", "name", "source", "version")

    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = fields
        """The stanza, by lower-case field name."""
        self.name = fields.get("package", "").lower()
        self.version = fields.get("version", "")
        self.architecture = fields.get("architecture", "all")
        self.source = fields.get("source", self.name).partition(" ")[0]
        """The name of its source package."""

    @classmethod
    def parse(cls, stanza: str) -> "Package":
        return cls(parse_fields(stanza))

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
        return self.fields.get("source", "").partition("(")[2].rstrip(") ") or self.version

    def relations(self, field: str) -> tuple[Clause, ...]:
        """The clauses of a field such as `depends`."""
        return parse_relations(self.fields.get(field, ""))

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
