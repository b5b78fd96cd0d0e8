"""A repository's Release file: finding it as apt does, and what it lists."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from imagegen.findings import Evidence, weakest
from imagegen.managers.apt.formats.deb822 import parse_fields
from imagegen.net.failures import Absent, BadAnswer, Denied
from imagegen.net.network import Network

MAX_RELEASE_BYTES = 16 * 2**20
_STRONG_HASHES = {"sha256": "sha256", "sha512": "sha512"}
_HASHES = _STRONG_HASHES | {"sha1": "sha1", "md5sum": "md5"}
_SIGNED_START = b"-----BEGIN PGP SIGNED MESSAGE-----"
_CLEAR_SIGNED = re.compile(
    rb"-----BEGIN PGP SIGNED MESSAGE-----\r?\n(?:Hash: [^\n]*\n)*\r?\n(.*?\n)"
    rb"-----BEGIN PGP SIGNATURE-----\r?\n(?:[^-\n][^\n]*\n|\n)*-----END PGP SIGNATURE-----\s*",
    re.DOTALL,
)
_FIELD_START = re.compile(rb"\s*[A-Za-z][\w-]*:")


class Listed(NamedTuple):
    digest: str
    """As `algorithm:hex`."""
    size: int
    by_hash: str
    """The file's other name, from the folder that it is in."""


@dataclass(frozen=True, eq=False)
class Release:
    url: str
    raw: bytes
    """The file as it was served."""
    text: bytes
    """The part that a signature covers."""
    detached_signature: bytes | None
    evidence: Evidence

    @property
    def is_signed(self) -> bool:
        return self.detached_signature is not None or self.raw.startswith(_SIGNED_START)

    @cached_property
    def fields(self) -> dict[str, str]:
        return parse_fields(self.text.decode(errors="replace").replace("\r\n", "\n").strip())

    @property
    def has_strong_hashes(self) -> bool:
        return any(map(self.fields.get, _STRONG_HASHES))

    @property
    def has_hashes(self) -> bool:
        return any(map(self.fields.get, _HASHES))

    def listed(self, path: str) -> Listed | None:
        for field, algorithm in _HASHES.items():
            table = self.fields.get(field, "") + "\n"
            if (end := table.find(f" {path}\n")) < 0:
                continue
            words = table[table.rfind("\n", 0, end) + 1 : end].lower()
            if match := re.fullmatch(r"\s*([0-9a-f]+)\s+([0-9]{1,19})\s*", words):
                return Listed(f"{algorithm}:{match[1]}", int(match[2]), f"by-hash/{field.upper()}/{match[1]}")
        return None


class NoRelease(NamedTuple):
    evidence: Evidence


def fetch_release(network: Network, folder: str, lenient: bool, afresh: bool) -> Release | NoRelease:
    """InRelease, or else Release and Release.gpg.

    With `lenient`, for a source that need not be signed, apt also goes on after a refusal or rubbish.
    """
    evidence: list[Evidence] = []

    def get(name: str) -> bytes | None:
        try:
            data, basis = network.fetch(f"{folder}/{name}", MAX_RELEASE_BYTES, afresh)
        except (Absent, Denied) as error:
            if isinstance(error, Denied) and not lenient:
                raise
            data, basis = None, error.evidence
        evidence.append(basis)
        return data

    if (raw := get("InRelease")) is not None:
        if match := _CLEAR_SIGNED.fullmatch(raw):
            text = match[1].replace(b"\n- ", b"\n")
            return Release(f"{folder}/InRelease", raw, text, None, weakest(evidence))
        if not lenient or _SIGNED_START in raw:
            raise _not_a_release(f"{folder}/InRelease")
    if (raw := get("Release")) is None:
        return NoRelease(weakest(evidence))
    if raw.strip() and not _FIELD_START.match(raw):
        raise _not_a_release(f"{folder}/Release")
    signature = get("Release.gpg")
    return Release(f"{folder}/Release", raw, raw, signature, weakest(evidence))


def _not_a_release(url: str) -> BadAnswer:
    return BadAnswer(f"{url} is not a whole Release file; is a login page or a proxy in the way?")
