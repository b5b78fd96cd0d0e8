"""Which signatures an image's apt accepts. That depends on its verifier: gpgv, or Sequoia's sqv."""

from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

from imagegen.managers.apt.archive.keys import uses_apt_key
from imagegen.managers.apt.formats.version import compare_versions

POLICY_FILES = (
    "/etc/crypto-policies/back-ends/apt-sequoia.config",
    "/usr/share/apt/default-sequoia.config",
)
"""The first of these that an image has tells sqv which algorithms to accept."""

_OLD_BINDINGS = 'hash_algorithms.sha1.second_preimage_resistance = "always"\n'
_OLD_KEYS = "".join(f'asymmetric_algorithms.{name} = "always"\n' for name in ("rsa1024", "dsa1024"))
_LARGE_DSA = "".join(f'asymmetric_algorithms.dsa{bits} = "always"\n' for bits in (2048, 3072))
_GPGV = _OLD_BINDINGS + _OLD_KEYS + _LARGE_DSA
_SQV = "hash_algorithms.sha1.second_preimage_resistance = 2026-02-01\n"
_FIRST_TO_DOUBT_SMALL_KEYS = "2.7.13"


class SignatureStatus(StrEnum):
    GOOD = "good"
    NO_KEY = "no key"
    EXPIRED = "expired"
    WEAK = "weak"
    RENEWED = "renewed"
    DOUBTFUL = "doubtful"
    BAD = "bad"


class Policy(NamedTuple):
    """Sequoia policies: what the image's apt surely accepts, and what it may."""

    surely: str
    at_most: str
    is_gpgv: bool
    """gpgv asks whether a key is valid now, and sqv whether it was when it signed."""


LENIENT = Policy(_GPGV, _GPGV, is_gpgv=True)


def policy_for(
    apt_version: str | None, installed: Container[str], files: Mapping[str, bytes | None]
) -> Policy:
    if uses_apt_key(apt_version) or ("gpgv" in installed and "sqv" not in installed):
        if compare_versions(apt_version or "2.2", _FIRST_TO_DOUBT_SMALL_KEYS) < 0:
            return LENIENT
        return LENIENT._replace(surely=_OLD_BINDINGS)
    own = next((files[path] for path in POLICY_FILES if path in files), _SQV.encode())
    if own is None:
        return Policy(_SQV, _GPGV, is_gpgv=False)
    return Policy(own.decode(errors="replace"), own.decode(errors="replace"), is_gpgv=False)
