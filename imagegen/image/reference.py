"""Image references and platforms, read as Docker reads them."""

import re
from typing import NamedTuple

from imagegen import codes
from imagegen.findings import Kind, SourceError
from imagegen.net.failures import redact
from imagegen.net.mirrors import DOCKER_HUB, Mirrors, canonical_host

DIGEST = re.compile(r"sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128}")
_HOST = re.compile(r"([a-zA-Z0-9]([a-zA-Z0-9.-]*[a-zA-Z0-9])?|\[[0-9a-fA-F:]+\])(:[0-9]+)?")
PATH_PART = re.compile(r"[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*")
_TAG = re.compile(r"\w[\w.-]{0,127}", re.ASCII)
_MAX_NAME_LENGTH = 255
_ARCHITECTURES = {"x86_64": "amd64", "x86-64": "amd64", "aarch64": "arm64", "i386": "386"}
_DEFAULT_VARIANTS = {"amd64": "v1", "arm64": "v8", "arm": "v7"}


def short_name(image: str) -> str:
    """One spelling for all that name the same image. It need not be valid, and may hold marks."""
    return (
        canonical_host(image).removeprefix(f"{DOCKER_HUB}/").removeprefix("library/").removesuffix(":latest")
    )


class Reference(NamedTuple):
    registry: str
    repository: str
    tag: str | None = None
    digest: str | None = None

    @property
    def name(self) -> str:
        if self.registry == DOCKER_HUB:
            return self.repository.removeprefix("library/")
        return f"{self.registry}/{self.repository}"

    @property
    def version(self) -> str:
        """What the registry is asked for. A digest beats a tag."""
        return self.digest or self.tag or "latest"

    def mirrored(self, mirrors: Mirrors) -> tuple[str, "Reference"]:
        """The scheme, if a mirror names one, and the same image where it is served."""
        scheme, address = mirrors.redirect(f"{self.registry}/{self.repository}")
        registry, _, repository = address.partition("/")
        return scheme, self._replace(registry=registry, repository=repository)

    def __str__(self) -> str:
        return self.name + (f":{self.tag}" if self.tag else "") + (f"@{self.digest}" if self.digest else "")


def parse_reference(text: str) -> Reference:
    def invalid(cause: str) -> SourceError:
        return SourceError(
            Kind.ERROR, codes.BAD_REFERENCE, f"{redact(text)!r} is not an image's name: {cause}"
        )

    name, at, digest = text.partition("@")
    tag = None
    if ":" in name.rpartition("/")[2]:
        name, _, tag = name.rpartition(":")
    registry, slash, repository = name.partition("/")
    if not slash or not (re.search("[.:A-Z]", registry) or registry == "localhost"):
        registry, repository = DOCKER_HUB, name
    if at and not DIGEST.fullmatch(digest):
        raise invalid("a digest is sha256: and 64 hexadecimal digits")
    if tag is not None and not _TAG.fullmatch(tag):
        raise invalid("a tag is 1 to 128 letters, digits, _, . and -, and starts with no . or -")
    if len(name) > _MAX_NAME_LENGTH:
        raise invalid(f"it is longer than {_MAX_NAME_LENGTH} characters")
    if not _HOST.fullmatch(registry) or not all(map(PATH_PART.fullmatch, repository.split("/"))):
        raise invalid("each part between slashes is lower-case letters and digits, joined by ., _ or -")
    registry = canonical_host(registry)
    if registry == DOCKER_HUB and "/" not in repository:
        repository = f"library/{repository}"
    return Reference(registry, repository, tag, digest or None)


def normal_platform(platform: str) -> str:
    """`os/architecture`, with a variant only where it is not the default one."""
    parts = [part for part in platform.lower().split("/") if part]
    system, architecture, variant, *_ = [*(["linux"] if len(parts) < 2 else []), *parts, "", ""]
    architecture = _ARCHITECTURES.get(architecture, architecture)
    is_default = variant in ("", _DEFAULT_VARIANTS.get(architecture))
    return f"{system}/{architecture}" + ("" if is_default else f"/{variant}")
