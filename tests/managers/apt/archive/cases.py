"""Repositories in every state that `apt-get update` tells apart, with what real apt did with each."""
# ruff: noqa: E501

import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from email.utils import formatdate
from functools import cache
from pathlib import Path

from pysequoia import ArmorKind, Sig, armor

from tests.rig.repository import Repository, SigningKey
from tests.rig.server import LOGIN_PAGE, Server, body, status
from tests.rig.tools import require

KEY, OTHER = SigningKey(), SigningKey()
KEYRING = "/usr/share/keyrings/k.gpg"
PARTS = "/etc/apt/trusted.gpg.d"
DAY = 86400


class GpgKey:
    """A key that only gpg will make: a weak one, or one that has expired."""

    def __init__(self, algorithm="rsa2048", expires="never", digest="SHA256", binding="SHA256") -> None:
        self._home = tempfile.TemporaryDirectory()
        self._options = ["--faked-system-time=20220414T000000!", "--digest-algo", digest]
        self._gpg("--cert-digest-algo", binding, "--quick-generate-key", "tests", algorithm, "sign", expires)
        self.binary, self.armoured = self._gpg("--export"), self._gpg("--export", "--armor")

    def renewed(self) -> bytes:
        """The public key with a later expiry, and so with a self-signature newer than what it signs."""
        listing = self._gpg("--list-keys", "--with-colons").decode()
        fingerprint = re.search(r"fpr:+(\w+)", listing)[1]
        with tempfile.TemporaryDirectory() as copy:
            shutil.copytree(self._home.name, copy, dirs_exist_ok=True)
            later = "--faked-system-time=20230101T000000!"
            self._gpg(later, "--quick-set-expire", fingerprint, "2099-01-01", home=copy)
            return self._gpg(later, "--export", home=copy)

    def in_keyring(self, kind: str) -> bytes:
        """As `gpg --keyring FILE --import` leaves it: "gnupg-ring" has trust packets, "gnupg-kbx" is a keybox."""
        with tempfile.TemporaryDirectory() as folder:
            self._gpg("--no-default-keyring", f"--keyring={kind}:{folder}/k", "--import", data=self.binary)
            return Path(folder, "k").read_bytes()

    def sign(self, data: bytes, detached: bool) -> bytes:
        return self._gpg("--armor", "--detach-sign" if detached else "--clearsign", data=data)

    def _gpg(self, *arguments: str, data: bytes = b"", home=None) -> bytes:
        home = ["--homedir", home or self._home.name]
        command = [require("gpg"), *home, "--batch", "--passphrase=", *self._options, *arguments]
        output = subprocess.run(command, input=data, capture_output=True, check=True).stdout
        subprocess.run([require("gpgconf"), *home, "--kill", "gpg-agent"], check=True)
        return output


gpg_key = cache(GpgKey)


@dataclass
class Setting:
    """A signed repository with one package, and an image that lists it and has its key."""

    server: Server
    repository: Repository
    options: str = f"signed-by={KEYRING}"
    files: dict[str, bytes] = field(default_factory=lambda: {KEYRING: KEY.binary})

    def image_files(self) -> dict[str, bytes]:
        return {"/etc/apt/sources.list": self.repository.source_line(self.options).encode()} | self.files


Step = Callable[[Setting], object]


def published(**changes) -> Step:
    def step(setting):
        vars(setting.repository).update(changes)
        setting.repository.publish()

    return step


def dated(name: str, offset: int) -> Step:
    dates = {"Date": formatdate(time.time() - 9 * DAY, usegmt=True)}
    return published(fields=dates | {name: formatdate(time.time() + offset, usegmt=True)})


def options(text: str) -> Step:
    return lambda setting: setattr(setting, "options", text)


def keys(files: dict[str, bytes], signed_by: bool = True) -> Step:
    def step(setting):
        setting.files = dict(files)
        setting.options = f"signed-by={','.join(files)}" if signed_by else ""

    return step


def signed_with(export=lambda key: key.binary, **traits) -> Step:
    def step(setting):
        published(key=gpg_key(**traits))(setting)
        setting.files = {KEYRING: export(gpg_key(**traits))}

    return step


def conf(text: str) -> Step:
    return lambda setting: setting.files.update({"/etc/apt/apt.conf": text.encode()})


def fail(pattern: str, fault) -> Step:
    return lambda setting: setting.server.fail(pattern, fault)


def gone(pattern: str) -> Step:
    return fail(pattern, status(404))


def edited(name: str, pattern: bytes, replacement: bytes) -> Step:
    def step(setting):
        path = f"{setting.repository.folder}/{name}"
        setting.server.files[path] = re.sub(pattern, replacement, setting.server.files[path])

    return step


def listed(line: str, file: str = "sources.list") -> Step:
    def step(setting):
        setting.files[f"/etc/apt/{file}"] = line.format(url=setting.repository.url).encode()

    return step


def flat_in(folder: str) -> Step:
    def step(setting):
        published(suite=None, path=f"repo/{folder}")(setting)
        setting.repository.path = "repo"

    return step


def signed_twice(setting: Setting) -> None:
    folder, files = setting.repository.folder, setting.server.files
    both = b"".join(bytes(Sig.from_bytes(key.sign(files[f"{folder}/Release"], True))) for key in (OTHER, KEY))
    files[f"{folder}/Release.gpg"] = armor(both, ArmorKind.Signature).encode()
    del files[f"{folder}/InRelease"]


TRUSTED, UNSIGNED = options("trusted=yes"), published(key=None)
INLINE = "".join(f" {line or '.'}\n" for line in KEY.armoured.decode().splitlines())
DEB822 = "Types: deb\nURIs: {url}\nSuites: stable\nComponents: main\n"
SIGNED = f"deb [signed-by={KEYRING}] {{url}}"
BY_HASH = published(by_hash=True)

# What apt 2.6 does: "listed" exits 0 with the package, "untrusted" also wants --allow-unauthenticated,
# "empty" exits 0 without the package, and "fails" exits 100.
CASES: dict[str, tuple[str, str | None, list[Step]]] = {
    "signed": ("listed", None, []),
    "flat": ("listed", None, [published(suite=None)]),
    "flat in a folder": ("listed", None, [flat_in("a/b"), listed(f"{SIGNED} a/b/")]),
    "flat with a dot": ("listed", None, [published(suite=None), listed(f"{SIGNED} ./")]),
    "architecture in the address": ("listed", None, [flat_in("amd64"), listed(f"{SIGNED}/$(ARCH) /")]),
    "Release and Release.gpg": ("listed", None, [gone("InRelease")]),
    "InRelease forbidden, trusted": ("listed", None, [TRUSTED, fail("InRelease", status(403))]),
    "InRelease gone for good": ("fails", "unreachable", [fail("InRelease", status(410))]),
    "every Release forbidden, trusted": ("listed", None, [TRUSTED, fail("Release", status(403))]),
    "by hash is forbidden": ("listed", None, [BY_HASH, fail("by-hash", status(403))]),
    "InRelease forbidden": ("fails", "access-denied", [fail("InRelease", status(403))]),
    "only xz": ("listed", None, [published(compressions=(".xz",))]),
    "only bz2": ("listed", None, [published(compressions=(".bz2",))]),
    "only plain": ("listed", None, [published(compressions=("",))]),
    "listed xz and gz are missing": ("listed", None, [published(compressions=("", ".gz", ".xz")), gone(r"\.[gx]z")]),
    "listed gz is forbidden": ("listed", None, [fail(r"\.gz", status(403))]),
    "plain is listed but missing": ("listed", None, [published(compressions=(".gz",))]),
    "only by hash": ("listed", None, [BY_HASH, gone("Packages")]),
    "by hash is missing": ("listed", None, [BY_HASH, gone("by-hash")]),
    "every index is missing": ("fails", "index-not-found", [gone("Packages")]),
    "every index is missing, trusted": ("fails", "index-not-found", [TRUSTED, gone("Packages")]),
    "unlisted gz alone is there": ("fails", "index-not-found", [TRUSTED, UNSIGNED, edited("Release", rb".*\.gz\n", b""), gone("Packages$")]),
    "Release lists only gz": ("empty", "index-not-listed", [TRUSTED, UNSIGNED, edited("Release", rb".*Packages\n", b"")]),
    "nothing there": ("fails", "repository-not-found", [gone(".")]),
    "nothing there, trusted": ("fails", "repository-not-found", [TRUSTED, gone(".")]),
    "no Release": ("fails", "repository-not-found", [gone("Release")]),
    "no Release, trusted": ("listed", None, [TRUSTED, gone("Release")]),
    "no Release, flat, trusted": ("listed", None, [published(suite=None), TRUSTED, gone("Release")]),
    "no Release, insecure": ("untrusted", None, [options("allow-insecure=yes"), gone("Release")]),
    "unsigned": ("fails", "repository-unsigned", [UNSIGNED]),
    "unsigned, trusted": ("listed", None, [UNSIGNED, TRUSTED]),
    "unsigned, insecure": ("untrusted", None, [UNSIGNED, options("allow-insecure=yes")]),
    "unsigned, insecure by apt.conf": ("untrusted", None, [UNSIGNED, conf('Acquire::AllowInsecureRepositories "1";')]),
    "unsigned, unauthenticated allowed": ("fails", "repository-unsigned", [UNSIGNED, conf('APT::Get::AllowUnauthenticated "1";')]),
    "signed, trusted=no": ("untrusted", None, [options(f"trusted=no signed-by={KEYRING}")]),
    "wrong key": ("fails", "key-missing", [keys({KEYRING: OTHER.binary})]),
    "wrong key, detached": ("fails", "key-missing", [keys({KEYRING: OTHER.binary}), gone("InRelease")]),
    "wrong key, trusted": ("listed", None, [TRUSTED]),
    "wrong key, insecure": ("untrusted", None, [options("allow-insecure=yes")]),
    "Signed-By names no file": ("fails", "key-missing", [options("signed-by=/usr/share/keyrings/none.gpg")]),
    "Signed-By hides the trusted keys": ("fails", "key-missing", [keys({KEYRING: OTHER.binary}), lambda s: s.files.update({f"{PARTS}/k.gpg": KEY.binary})]),
    "second of two keyrings": ("listed", None, [keys({"/usr/share/keyrings/o.gpg": OTHER.binary, KEYRING: KEY.binary})]),
    "second key of a keyring": ("listed", None, [keys({KEYRING: OTHER.binary + KEY.binary})]),
    "second block of an .asc": ("listed", None, [keys({"/k.asc": OTHER.armoured + KEY.armoured})]),
    "one of two signatures": ("listed", None, [signed_twice]),
    "armoured .asc": ("listed", None, [keys({"/k.asc": KEY.armoured})]),
    "armoured .asc with CRLF": ("fails", "key-missing", [keys({"/k.asc": KEY.armoured.replace(b"\n", b"\r\n")})]),
    "armoured .asc with a header": ("listed", None, [keys({"/k.asc": b"text\n" + KEY.armoured.replace(b"BLOCK-----\n", b"BLOCK-----\nVersion: 1\n", 1)})]),
    "armoured, no extension": ("listed", None, [keys({"/k": KEY.armoured})]),
    "armoured .gpg": ("fails", "key-missing", [keys({KEYRING: KEY.armoured})]),
    "armoured .pub": ("listed", None, [keys({"/k.pub": KEY.armoured})]),
    "binary .pub": ("listed", None, [keys({"/k.pub": KEY.binary})]),
    "binary .asc": ("fails", "key-missing", [keys({"/k.asc": KEY.binary})]),
    "empty keyring": ("fails", "key-missing", [keys({KEYRING: b""})]),
    "trusted.gpg": ("listed", None, [keys({"/etc/apt/trusted.gpg": KEY.binary}, False)]),
    "trusted part": ("listed", None, [keys({f"{PARTS}/k.gpg": KEY.binary}, False)]),
    "trusted part .asc": ("listed", None, [keys({f"{PARTS}/k.asc": KEY.armoured}, False)]),
    "trusted part, armoured .gpg": ("fails", "key-missing", [keys({f"{PARTS}/k.gpg": KEY.armoured}, False)]),
    "trusted part, binary .asc": ("fails", "key-missing", [keys({f"{PARTS}/k.asc": KEY.binary}, False)]),
    "trusted part, CRLF .asc": ("fails", "key-missing", [keys({f"{PARTS}/k.asc": KEY.armoured.replace(b"\n", b"\r\n")}, False)]),
    "trusted part .pub": ("fails", "key-missing", [keys({f"{PARTS}/k.pub": KEY.binary}, False)]),
    "trusted part with an odd name": ("listed", None, [keys({f"{PARTS}/k+1 a.gpg": KEY.binary}, False)]),
    "trusted part beside junk": ("listed", None, [keys({f"{PARTS}/a.gpg": b"junk", f"{PARTS}/k.gpg": KEY.binary}, False)]),
    "keyring that no source names": ("fails", "key-missing", [options("")]),
    "fingerprint": ("listed", None, [keys({f"{PARTS}/k.gpg": KEY.binary}), options(f"signed-by={KEY.fingerprint}")]),
    "other fingerprint": ("fails", "key-missing", [keys({f"{PARTS}/k.gpg": KEY.binary + OTHER.binary}), options(f"signed-by={OTHER.fingerprint}")]),
    "key inside the source": ("listed", None, [listed(""), listed(f"{DEB822}Signed-By:\n{INLINE}", "sources.list.d/a.sources")]),
    "SHA-1 binding": ("listed", None, [signed_with(binding="SHA1")]),
    "SHA-1 signature": ("fails", "signature-rejected", [signed_with(digest="SHA1")]),
    "key renewed after it signed": ("listed", None, [signed_with(GpgKey.renewed, expires="1y")]),
    "altered, key renewed": ("fails", "signature-rejected", [signed_with(GpgKey.renewed, expires="1y"), edited("InRelease", b"Label: Tests", b"Label: Other")]),
    "detached, key renewed": ("listed", None, [signed_with(GpgKey.renewed, expires="1y"), gone("InRelease")]),
    "keyring of apt-key": ("listed", None, [signed_with(lambda key: key.in_keyring("gnupg-ring"), binding="SHA1")]),
    "keybox": ("listed", None, [signed_with(lambda key: key.in_keyring("gnupg-kbx"), expires="50y")]),
    "RSA 1024": ("listed", None, [signed_with(algorithm="rsa1024")]),
    "expired key": ("fails", "signature-rejected", [signed_with(expires="1y")]),
    "altered InRelease": ("fails", "signature-rejected", [edited("InRelease", b"Label: Tests", b"Label: Other")]),
    "altered InRelease, trusted": ("listed", None, [options(f"trusted=yes signed-by={KEYRING}"), edited("InRelease", b"Label: Tests", b"Label: Other")]),
    "altered Release": ("fails", "signature-rejected", [gone("InRelease"), edited("Release", b"Label: Tests", b"Label: Other")]),
    "text before InRelease": ("fails", "bad-answer", [edited("InRelease", rb"\A", b"Label: Other\n")]),
    "text after InRelease": ("fails", "bad-answer", [edited("InRelease", rb"\Z", b"Label: Other\n")]),
    "InRelease that is not signed, trusted": ("listed", None, [TRUSTED, fail("InRelease", body(b"Origin: Tests\n"))]),
    "InRelease that is not signed": ("fails", "bad-answer", [fail("InRelease", body(b"Origin: Tests\n"))]),
    "login page as InRelease, trusted": ("listed", None, [TRUSTED, fail("InRelease", LOGIN_PAGE)]),
    "text after InRelease, trusted": ("fails", "bad-answer", [TRUSTED, edited("InRelease", rb"\Z", b"Label: Other\n")]),
    "gz of another day, plain is right": ("fails", "index-mismatch", [fail(r"\.gz", body(b"other"))]),
    "only MD5, unsigned, trusted": ("listed", None, [TRUSTED, published(key=None, hashes=("MD5Sum",))]),
    "no hashes, unsigned, trusted": ("listed", None, [TRUSTED, published(key=None, hashes=())]),
    "no hashes, unsigned, insecure": ("untrusted", None, [options("allow-insecure=yes"), published(key=None, hashes=())]),
    "only MD5, trusted and verified": ("listed", None, [options(f"trusted=yes signed-by={KEYRING}"), published(hashes=("MD5Sum",))]),
    "login page": ("fails", "bad-answer", [fail(".", LOGIN_PAGE)]),
    "login page, trusted": ("fails", "bad-answer", [TRUSTED, fail(".", LOGIN_PAGE)]),
    "login page as Release, trusted": ("fails", "bad-answer", [TRUSTED, gone("InRelease"), fail(".", LOGIN_PAGE)]),
    "login page as index": ("fails", "index-mismatch", [fail("Packages", LOGIN_PAGE)]),
    "login page as index, no Release": ("fails", "bad-answer", [TRUSTED, gone("Release"), fail("Packages", LOGIN_PAGE)]),
    "index of another day": ("fails", "index-mismatch", [gone(r"\.gz"), edited("main/binary-amd64/Packages", b"1.6", b"1.7")]),
    "index of another day, trusted": ("fails", "index-mismatch", [TRUSTED, UNSIGNED, gone(r"\.gz"), edited("main/binary-amd64/Packages", b"1.6", b"1.7")]),
    "unpacked index does not match": ("fails", "index-mismatch", [TRUSTED, UNSIGNED, edited("Release", rb" \w+( \d+ .*Packages\n)", b" " + b"0" * 64 + rb"\1")]),
    "all forbidden": ("fails", "access-denied", [fail(".", status(403))]),
    "all unauthorised": ("fails", "access-denied", [fail(".", status(401))]),
    "still valid": ("listed", None, [dated("Valid-Until", DAY)]),
    "expired": ("fails", "release-expired", [dated("Valid-Until", -DAY)]),
    "expired, trusted": ("fails", "release-expired", [TRUSTED, UNSIGNED, dated("Valid-Until", -DAY)]),
    "expired, unchecked": ("listed", None, [dated("Valid-Until", -DAY), options(f"check-valid-until=no signed-by={KEYRING}")]),
    "expired, unchecked by apt.conf": ("listed", None, [dated("Valid-Until", -DAY), conf('Acquire::Check-Valid-Until "false";')]),
    "expired, dates unchecked": ("listed", None, [dated("Valid-Until", -DAY), conf('Acquire::Check-Date "false";')]),
    "expired, prolonged": ("listed", None, [dated("Valid-Until", -DAY), conf(f'Acquire::Min-ValidTime "{30 * DAY}";')]),
    "older than allowed": ("fails", "release-expired", [dated("Date", -2 * DAY), conf(f'Acquire::Max-ValidTime "{DAY}";')]),
    "from the future": ("fails", "release-expired", [dated("Date", DAY)]),
    "no date": ("listed", None, [TRUSTED, UNSIGNED, edited("Release", rb"Date.*\n", b"")]),
    "unreadable Valid-Until": ("fails", "release-expired", [published(fields={"Valid-Until": "soon"})]),
    "another suite's Release": ("listed", None, [published(fields={"Suite": "old", "Codename": "older"})]),
    "only SHA512": ("listed", None, [published(hashes=("SHA512",))]),
    "only MD5": ("fails", "release-weak", [published(hashes=("MD5Sum",))]),
    "only MD5, trusted": ("empty", "release-weak", [TRUSTED, published(hashes=("MD5Sum",))]),
    "only MD5, weak allowed": ("untrusted", None, [options(f"allow-weak=yes signed-by={KEYRING}"), published(hashes=("MD5Sum",))]),
    "no hashes": ("fails", "release-weak", [published(hashes=())]),
    "no hashes, trusted": ("empty", "release-weak", [TRUSTED, published(hashes=())]),
    "no such component": ("empty", "index-not-listed", [listed(f"{SIGNED} stable other")]),
    "no such component, trusted": ("empty", "index-not-listed", [UNSIGNED, listed("deb [trusted=yes] {url} stable other")]),
    "no such component, none declared": ("empty", "index-not-listed", [TRUSTED, UNSIGNED, edited("Release", rb"Components.*\n", b""), listed("deb [trusted=yes] {url} stable other")]),
    "declared component without index": ("empty", "index-not-listed", [published(fields={"Components": "main other"}), listed(f"{SIGNED} stable other")]),
    "undeclared component with index": ("listed", None, [published(fields={"Components": "other"})]),
    "no such architecture": ("empty", "index-not-listed", [published(architectures=("arm64",))]),
    "declared architecture without index": ("empty", "index-not-listed", [published(architectures=("arm64",), fields={"Architectures": "amd64 arm64"})]),
    "undeclared architecture with index": ("listed", None, [published(fields={"Architectures": "arm64"})]),
    "no architectures declared, no index": ("empty", "index-not-listed", [TRUSTED, published(key=None, architectures=("arm64",)), edited("Release", rb"Architectures.*\n", b"")]),
    "flat index that Release omits": ("empty", "index-not-listed", [TRUSTED, published(key=None, suite=None), edited("Release", rb"Packages", b"Sources")]),
    "binary-all": ("listed", None, [published(architectures=("all",), fields={"Architectures": "all amd64"})]),
    "binary-all, undeclared": ("empty", "index-not-listed", [published(architectures=("all",), fields={"Architectures": "amd64"})]),
    "binary-all, declared unneeded": ("empty", "index-not-listed", [published(architectures=("all",), fields={"Architectures": "all amd64", "No-Support-for-Architecture-all": "Packages"})]),
    "binary-all is missing": ("fails", "index-not-found", [published(architectures=("all", "amd64")), gone("binary-all")]),
    "empty index that is missing": ("empty", None, [published(packages=[]), gone("Packages")]),
    "only deb-src": ("empty", None, [listed(f"deb-src [signed-by={KEYRING}] {{url}} stable main")]),
    "only deb-src, nothing there": ("fails", "repository-not-found", [listed("deb-src {url} stable main"), gone(".")]),
}  # fmt: skip

# Where apt 3.0, which verifies with sqv, does otherwise.
APT_3 = {
    "armoured .asc with CRLF": ("listed", None),
    "armoured .gpg": ("listed", None),
    "trusted part, CRLF .asc": ("listed", None),
    "binary .asc": ("listed", None),
    "expired key": ("listed", None),
    "trusted.gpg": ("fails", "key-missing"),
    "trusted part with an odd name": ("fails", "key-missing"),
    "SHA-1 binding": ("fails", "signature-rejected"),
    "RSA 1024": ("fails", "signature-rejected"),
    "key renewed after it signed": ("fails", "signature-rejected"),
    "detached, key renewed": ("fails", "signature-rejected"),
    "keyring of apt-key": ("fails", "signature-rejected"),
    "keybox": ("fails", "key-missing"),
}


def arranged(server: Server, name: str) -> Setting:
    setting = Setting(server, Repository(server, "repo", "stable", key=KEY).publish(["jq 1.6-2"]))
    for step in CASES[name][2]:
        step(setting)
    return setting
