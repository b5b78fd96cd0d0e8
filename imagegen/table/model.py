"""The kinds of fact in the table. Text with {braces} is a pattern, which `facts.fill` completes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from imagegen.findings import Kind
from imagegen.table.versions import dotted, numbers

EVIDENCE = ("recipe", "registry", "user", "listing", "pin", "tarball", "weak")
ROLES = ("shipped", "image", "ubuntu", "added")
"""Who brings a layer: the vendor's image or else we; that image alone; we, on plain Ubuntu; we, always."""
AUTO = "auto"
NONE = "none"


@dataclass(frozen=True)
class Ubuntu:
    version: str
    codename: str = ""
    apt: str = ""
    gcc: str = ""
    python: str = ""
    deb822: bool = False
    packages: frozenset[str] = frozenset()
    source: str = ""
    pip: str = ""
    old_pip: bool = False
    """Its pip cannot see manylinux_2_28 wheels."""
    lacks: frozenset[str] = frozenset()
    """Common programs that its image does not have."""
    user: str = ""
    """The name of its image's user with the id 1000, if it has one."""
    unreleased: Mapping[str, str] = field(default_factory=dict, hash=False)
    """For each Python that its archive has only as a release candidate, what is wrong with it."""


class Release(NamedTuple):
    """One release of a stack, on one Ubuntu and one architecture."""

    stack: str
    version: str
    ubuntu: str
    arch: str
    images: tuple[str, ...]
    """The variants that have a tag: a flavor, perhaps after a library's name, as in `cudnn8-devel`."""
    gone: tuple[str, ...]
    contents: Mapping[str, str]
    evidence: str
    source: str

    @property
    def complete(self) -> bool:
        """Whether a variant or a library that the row does not name is known to be absent."""
        return self.evidence in ("recipe", "registry", "user")


class Build(NamedTuple):
    """One deb version of a library."""

    library: str
    deb: str
    built_for: str
    seen: frozenset[str] = frozenset()
    """The repositories that were seen to hold it, as `22.04/amd64`."""
    evidence: str = "weak"
    source: str = ""

    @property
    def version(self) -> str:
        return dotted(numbers(self.deb))


class Wheel(NamedTuple):
    torch: str
    stack: str
    built_for: str
    folder: str
    """Its index below PyTorch's download address, such as `cu124`."""
    torchvision: str = ""
    torchaudio: str = ""
    evidence: str = "weak"
    source: str = ""


class OnPypi(NamedTuple):
    """A vendor's own package. It shows that the release exists, and not that a .deb or an image does."""

    package: str
    version: str
    requires: tuple[str, ...]
    """What it asks of the other packages in the table, as `torch==2.12.0`, as far as that was read."""
    source: str


class Complete(NamedTuple):
    """The table has every build of torch or of a library, up to a version."""

    subject: str
    place: str
    """For a library, the repository, as `22.04/amd64`."""
    through: str
    source: str


@dataclass(frozen=True)
class Rule:
    name: str
    when: Mapping[str, str]
    require: Mapping[str, str]
    kind: Kind
    reason: str
    source: str


@dataclass(frozen=True)
class Extension:
    """A Python package whose build imports torch, and compiles against it."""

    name: str
    aliases: tuple[str, ...] = ()
    """The names of its repositories."""
    source_only: bool = False
    """It publishes no wheel on PyPI."""
    asks_for_torch: bool = False
    """It lists torch among what its build needs."""
    needs_nvcc: bool = False
    reads_arch_list: bool = False
    """It leaves the choice of GPU targets to torch."""
    cuda_if: str = ""
    """Where there is no GPU, it compiles for CUDA only with this variable."""
    unless: tuple[str, ...] = ()
    """Variables that keep it from compiling."""
    source: str = ""


class Pitfall(NamedTuple):
    """The ground for a warning about a Python step."""

    reason: str
    source: str


@dataclass(frozen=True)
class Axis:
    """An axis that only rules and templates give a meaning."""

    title: str
    label: str | None = None
    """What stands before its value in an image's name. None keeps it out of the name."""
    targets: bool = False
    """Its value is a list of GPU targets."""
    choices: tuple[str, ...] = ()
    """All the values it can have, if they are few. The first is its default."""


class Variable(NamedTuple):
    name: str
    value: str
    when: Mapping[str, str]


class Deb(NamedTuple):
    name: str
    version: str
    """Empty where it is not known."""
    held: bool = False
    relations: tuple[str, ...] = ()
    """Lines of its stanza, such as `Depends: libnccl2 (= 2.21.5-1+cuda12.4)`."""

    def stanza(self, architecture: str, *more: str) -> str:
        version = [f"Version: {self.version}"] if self.version else []
        lines = [f"Package: {self.name}", *version, f"Architecture: {architecture}", *self.relations, *more]
        return "\n".join(lines) + "\n\n"


@dataclass(frozen=True)
class Layer:
    flavor: str | None
    """The first flavor that has it. None for packages that are only in the repository."""
    role: str
    when: Mapping[str, str]
    packages: tuple[Deb, ...]
    env: Mapping[str, str]
    files: Mapping[str, str]


@dataclass(frozen=True)
class Library:
    """A family of packages that is versioned apart from its stack, and is an axis."""

    name: str
    title: str
    default: str
    precision: int
    """How many of the stack's numbers a build must share: 1 for the major, 2 for the minor too."""
    digits: int
    """How many numbers its exact version has."""
    image_tag: str
    """How the variants of the vendor's images that carry it begin, if it has its own."""
    indexed: tuple[str, ...]
    """Regular expressions that find a build in an index's `name=version`, and capture what it is for."""
    family: tuple[str, ...]
    """Globs of the packages that a priority pin keeps at one version."""
    variables: tuple[Variable, ...]
    layers: tuple[Layer, ...]
    source: str
    pypi: str = ""
    """The pattern of its package's name on PyPI."""


@dataclass(frozen=True)
class Repository:
    url: str
    suite: str
    """With its components, as a sources line has it."""
    origin: str
    label: str
    key: str
    pin: str
    keyring_debs: tuple[str, ...] = ()
    keyring_files: Mapping[str, str] = field(default_factory=dict)
    downloads: Mapping[str, str] = field(default_factory=dict)
    listing: str = ""
    """Where each release has a repository of its own, the page that lists them."""
    contents: tuple[str, ...] = ()
    """The packages of such a repository whose versions make a release's `contents`."""


@dataclass(frozen=True)
class Stack:
    name: str
    title: str
    vendor: str
    template: str
    flavors: tuple[str, ...]
    """Each has all that those before it have."""
    architectures: tuple[str, ...]
    image: str
    wheel_index: str
    repository: Repository
    variables: tuple[Variable, ...]
    layers: tuple[Layer, ...]
    libraries: Mapping[str, Library]
    learn: Mapping[str, tuple[str, ...]]
    source: str
    programs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each flavor where that is known, those of the programs that Ubuntu lacks which it may have."""
    pypi: str = ""
    withdrawn: Mapping[str, str] = field(default_factory=dict)
    """The releases without rows whose images have been deleted, each with the source that says so."""
