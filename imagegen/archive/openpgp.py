"""Verifying a signature. The only module that knows pysequoia, whose errors are all RuntimeError."""

import tempfile
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum

import pysequoia
from pysequoia.packet import PacketPile, SignatureType

from imagegen.archive.keys import dearmor
from imagegen.archive.policy import LENIENT, Policy


class Outcome(StrEnum):
    GOOD = "good"
    NO_KEY = "no key"
    EXPIRED = "expired"
    WEAK = "weak"
    DOUBTFUL = "doubtful"
    BAD = "bad"


def verify(
    message: bytes, detached: bytes | None, keyrings: Iterable[bytes], allowed: frozenset[str], policy: Policy
) -> tuple[Outcome, list[str]]:
    """How the signature fares, and the IDs of the keys that made it. `allowed` holds fingerprints."""
    signatures = _signatures(detached or message[message.rfind(b"\n-----BEGIN PGP SIGNATURE") :])
    issuers = [(sig.issuer_key_id or sig.issuer_fingerprint or "")[-16:] for sig in signatures]
    wanted = [
        key for key in _keys(keyrings) if _is_among(key, issuers) and _is_among(key, allowed or issuers)
    ]
    names = [issuer.upper() for issuer in issuers]
    if not wanted:
        return Outcome.NO_KEY if signatures else Outcome.BAD, names

    def signers(policy_text: str) -> list[str]:
        rules = _load(policy_text)
        found: list[str] = []
        for signature in signatures if detached else [None]:
            with suppress(RuntimeError):
                result = pysequoia.verify(message, lambda _: wanted, signature=signature, policy=rules)
                found += [valid.signing_key for valid in result.valid_sigs]
        return found

    if good := signers(policy.surely):
        if policy.minds_expiry and all(_has_expired(wanted, fingerprint) for fingerprint in good):
            return Outcome.EXPIRED, names
        return Outcome.GOOD, names
    if signers(policy.at_most):
        return Outcome.DOUBTFUL, names
    return Outcome.WEAK if signers(LENIENT.surely) else Outcome.BAD, names


def _load(text: str) -> pysequoia.Policy:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        try:
            return pysequoia.Policy.from_sequoia_config_file(file.name)
        except RuntimeError:
            return pysequoia.Policy.default()


def _signatures(data: bytes) -> list[pysequoia.Sig]:
    try:
        packets = PacketPile.from_bytes(dearmor(data) or data)
        return [pysequoia.Sig.from_bytes(bytes(packet)) for packet in packets]
    except RuntimeError:
        return []


def _keys(keyrings: Iterable[bytes]) -> list[pysequoia.Cert]:
    rules = _load(LENIENT.surely)
    keys: list[pysequoia.Cert] = []
    for keyring in keyrings:
        with suppress(RuntimeError):
            keys += pysequoia.Cert.split_bytes(keyring, rules)
    return keys


def _is_among(key: pysequoia.Cert, names: Iterable[str]) -> bool:
    """Whether a key ID or fingerprint names the key or one of its subkeys."""
    endings = tuple(filter(None, names))
    return any((packet.fingerprint or "").endswith(endings) for packet in PacketPile.from_bytes(bytes(key)))


def _has_expired(keys: list[pysequoia.Cert], signer: str) -> bool:
    """Whether every copy of the key says that it, or the subkey that signed, is past its end."""
    now = datetime.now(UTC)
    copies = (key for key in keys if _is_among(key, [signer]))
    return all(any(end and end < now for end in (key.expiration, _subkey_end(key, signer))) for key in copies)


def _subkey_end(key: pysequoia.Cert, fingerprint: str) -> datetime | None:
    subkey, bindings = None, []
    for packet in PacketPile.from_bytes(bytes(key)):
        if packet.fingerprint:
            subkey = packet if packet.fingerprint == fingerprint else None
        elif subkey and packet.signature_type == SignatureType.SubkeyBinding:
            period = packet.key_validity_period
            bindings.append((packet.signature_created, subkey.key_created + period if period else None))
    return max(bindings, key=lambda binding: binding[0], default=(None, None))[1]
