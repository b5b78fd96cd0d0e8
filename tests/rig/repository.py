"""An apt repository on a loopback server, which real apt can use."""

import bz2
import gzip
import hashlib
import lzma
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from email.utils import formatdate

import pysequoia

from tests.rig.packages import build_deb, fields_of, stanza
from tests.rig.server import Server

PACKERS = {
    "": bytes,
    ".gz": lambda data: gzip.compress(data, mtime=0),
    ".xz": lambda data: lzma.compress(data, preset=0),
    ".bz2": bz2.compress,
}


class SigningKey:
    def __init__(self) -> None:
        self._secret = pysequoia.Tsk.generate("imagegen tests", profile=pysequoia.Profile.RFC4880)
        certificate = self._secret.extract_certificate()
        self.binary = bytes(certificate)
        self.armoured = str(certificate).encode()
        self.fingerprint = certificate.fingerprint.upper()

    def sign(self, data: bytes, detached: bool) -> bytes:
        mode = pysequoia.SignatureMode.DETACHED if detached else pysequoia.SignatureMode.CLEAR
        return pysequoia.sign(self._secret.signer(), data, mode=mode)


@dataclass
class Repository:
    """Flat unless it has a suite. Change any field and publish again to move it on."""

    server: Server
    path: str
    suite: str | None = None
    origin: str = "Tests"
    label: str = "Tests"
    key: SigningKey | None = None
    component: str = "main"
    architectures: tuple[str, ...] = ("amd64",)
    compressions: tuple[str, ...] = ("", ".gz")
    by_hash: bool = False
    hashes: tuple[str, ...] = ("SHA256",)
    fields: dict[str, str] = field(default_factory=dict)
    """Further fields of the Release file."""
    packages: list[str] = field(default_factory=list)
    debs: Mapping[str, bytes] = field(default_factory=dict)
    """Ready .deb files by package name, in place of empty ones."""

    @property
    def url(self) -> str:
        return f"{self.server.url}/{self.path}"

    @property
    def folder(self) -> str:
        """Where the Release file is on the server."""
        return f"/{self.path}/dists/{self.suite}" if self.suite else f"/{self.path}"

    def source_line(self, options: str = "trusted=yes") -> str:
        place = f"{self.suite} {self.component}" if self.suite else "/"
        return f"deb {f'[{options}] ' if options else ''}{self.url} {place}\n"

    def publish(self, packages: Iterable[str] | None = None) -> "Repository":
        self.packages = list(self.packages if packages is None else packages)
        files: dict[str, bytes] = {}
        indexes: dict[str, str] = {}
        for architecture in self.architectures:
            name = f"{self.component}/binary-{architecture}/Packages" if self.suite else "Packages"
            stanzas = (self._add_deb(line, architecture, files) for line in self.packages)
            indexes[name] = indexes.get(name, "") + "".join(f"{text}\n" for text in stanzas)
        packed = {
            name + suffix: PACKERS[suffix](text.encode())
            for name, text in indexes.items()
            for suffix in self.compressions
        }
        for name, data in packed.items():
            files[f"{self.folder}/{name}"] = data
            if self.by_hash:
                folder = f"{self.folder}/{name}".rpartition("/")[0]
                files[f"{folder}/by-hash/SHA256/{hashlib.sha256(data).hexdigest()}"] = data
        release = self._release({name: text.encode() for name, text in indexes.items()} | packed)
        files[f"{self.folder}/Release"] = release
        if self.key:
            files[f"{self.folder}/InRelease"] = self.key.sign(release, detached=False)
            files[f"{self.folder}/Release.gpg"] = self.key.sign(release, detached=True)
        for path in [path for path in self.server.files if path.startswith(f"{self.folder}/")]:
            del self.server.files[path]
        self.server.files.update(files)
        return self

    def _add_deb(self, line: str, architecture: str, files: dict[str, bytes]) -> str:
        fields = fields_of(line, architecture)
        deb = self.debs.get(fields["Package"]) or build_deb(line, architecture)
        name = f"{fields['Package']}_{fields['Version'].rpartition(':')[2]}_{fields['Architecture']}.deb"
        filename = f"pool/{name}" if self.suite else f"./{name}"
        files[f"/{self.path}/{filename.removeprefix('./')}"] = deb
        digest = hashlib.sha256(deb).hexdigest()
        return stanza(fields | {"Filename": filename, "Size": len(deb), "SHA256": digest})

    def _release(self, indexes: Mapping[str, bytes]) -> bytes:
        fields = {"Origin": self.origin, "Label": self.label, "Date": formatdate(time.time(), usegmt=True)}
        if self.suite:
            fields |= {"Suite": self.suite, "Codename": self.suite, "Components": self.component}
            fields["Architectures"] = " ".join(self.architectures)
        if self.by_hash:
            fields["Acquire-By-Hash"] = "yes"
        text = stanza(fields | self.fields)
        for name in self.hashes:
            algorithm = name.lower().removesuffix("sum")
            text += f"{name}:\n" + "".join(
                f" {hashlib.new(algorithm, data).hexdigest()} {len(data)} {path}\n"
                for path, data in indexes.items()
            )
        return text.encode()
