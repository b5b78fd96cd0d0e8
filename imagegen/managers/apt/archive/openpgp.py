"""Verifying a signature. The only module that knows pysequoia, whose errors are all RuntimeError."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime

import pysequoia
from pysequoia.packet import Packet, PacketPile, SignatureType, Tag

from imagegen.managers.apt.archive import rsa
from imagegen.managers.apt.archive.keys import Keyring, dearmor
from imagegen.managers.apt.archive.policy import LENIENT, Policy, SignatureStatus
from imagegen.managers.apt.archive.release import Release


def verify(release: Release, keyring: Keyring, policy: Policy) -> tuple[SignatureStatus, list[str]]:
    """How the signature fares, and the IDs of the keys that made it."""
    detached = release.detached_signature
    signatures = _signatures(
        release.raw[release.raw.rfind(b"\n-----BEGIN") :] if detached is None else detached
    )
    issuers = [_issuer(signature) for signature in signatures]
    if not signatures:
        return SignatureStatus.BAD, []
    parsed = [_certificates(data) for data in keyring.keys]
    keys = [
        key
        for certificates in parsed
        for key in certificates or ()
        if _is_among(key, issuers) and _is_among(key, keyring.fingerprints or issuers)
    ]
    outcome = _judge(release, signatures, keys, policy) if keys else SignatureStatus.NO_KEY
    if outcome is SignatureStatus.NO_KEY and None in parsed:
        outcome = SignatureStatus.DOUBTFUL
    return outcome, [issuer.upper() for issuer in issuers]


def keys_named(keyring: bytes, names: Iterable[str]) -> bytes:
    """Those with one of these key IDs or fingerprints. All, if the keyring cannot be read here."""
    keys, wanted = _certificates(keyring), list(names)
    return keyring if keys is None else b"".join(bytes(key) for key in keys if _is_among(key, wanted))


def _judge(
    release: Release, signatures: list[Packet], keys: list[pysequoia.Cert], policy: Policy
) -> SignatureStatus:
    def signers(policy_text: str) -> list[str]:
        rules = _load(policy_text)
        found: list[str] = []
        for packet in signatures if release.detached_signature else [None]:
            with suppress(RuntimeError):
                signature = packet and pysequoia.Sig.from_bytes(bytes(packet))
                result = pysequoia.verify(release.raw, lambda _: keys, signature=signature, policy=rules)
                found += [valid.signing_key for valid in result.valid_sigs]
        return found

    if not (good := signers(policy.surely)):
        if signers(policy.at_most):
            return SignatureStatus.DOUBTFUL
        if signers(LENIENT.surely):
            return SignatureStatus.WEAK
        renewed = dict(_renewed_signers(release, signatures, keys))
        if not (good := [fingerprint for fingerprint, fits in renewed.items() if fits]):
            return SignatureStatus.DOUBTFUL if None in renewed.values() else SignatureStatus.BAD
        if not policy.is_gpgv:
            return SignatureStatus.RENEWED
    has_expired = policy.is_gpgv and all(_has_expired(keys, fingerprint) for fingerprint in good)
    return SignatureStatus.EXPIRED if has_expired else SignatureStatus.GOOD


def _renewed_signers(
    release: Release, signatures: list[Packet], keys: list[pysequoia.Cert]
) -> Iterator[tuple[str, bool | None]]:
    """Each key that was bound anew after it signed, and whether its signature fits, if that can be told."""
    message = release.text
    if release.detached_signature is None:
        message = re.sub(rb"[ \t\r]*+\n", b"\n", message).removesuffix(b"\n")
    for key in (key for key in keys if not key.is_revoked):
        packets = _packets(key)
        own = (
            packet for packet in packets if packet.tag == Tag.Signature and _is_among(key, [_issuer(packet)])
        )
        bound = max(filter(None, (packet.signature_created for packet in own)), default=None)
        for signature in signatures:
            signer = next((packet for packet in packets if packet.key_id == _issuer(signature)), None)
            if signer and bound and (signature.signature_created or bound) < bound:
                yield signer.fingerprint or "", rsa.is_signed_by(signer.body, signature.body, message)


def _load(text: str) -> pysequoia.Policy:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        try:
            return pysequoia.Policy.from_sequoia_config_file(file.name)
        except RuntimeError:
            return pysequoia.Policy.default()


def _signatures(data: bytes) -> list[Packet]:
    try:
        return [packet for packet in PacketPile.from_bytes(dearmor(data) or data) if _issuer(packet)]
    except RuntimeError:
        return []


def _issuer(signature: Packet) -> str:
    return (signature.issuer_key_id or signature.issuer_fingerprint or "")[-16:]


def _certificates(keyring: bytes) -> list[pysequoia.Cert] | None:
    """None for a keyring that cannot be read here, though gpgv may get a key from it."""
    try:
        return pysequoia.Cert.split_bytes(keyring, _load(LENIENT.surely))
    except RuntimeError:
        return None


def _packets(key: pysequoia.Cert) -> list[Packet]:
    return list(PacketPile.from_bytes(bytes(key)))


def _is_among(key: pysequoia.Cert, names: Iterable[str]) -> bool:
    """Whether a key ID or fingerprint names the key or one of its subkeys."""
    endings = tuple(filter(None, names))
    return any((packet.fingerprint or "").endswith(endings) for packet in _packets(key))


def _has_expired(keys: list[pysequoia.Cert], signer: str) -> bool:
    """Whether every copy of the key says that it, or the subkey that signed, is past its end."""
    now = datetime.now(UTC)
    copies = (key for key in keys if _is_among(key, [signer]))
    return all(any(end and end < now for end in (key.expiration, _subkey_end(key, signer))) for key in copies)


def _subkey_end(key: pysequoia.Cert, fingerprint: str) -> datetime | None:
    created, ends = None, {}
    for packet in _packets(key):
        if packet.fingerprint:
            created = packet.key_created if packet.fingerprint == fingerprint else None
        elif created and packet.signature_created and packet.signature_type == SignatureType.SubkeyBinding:
            period = packet.key_validity_period
            ends[packet.signature_created] = created + period if period else None
    return ends[max(ends)] if ends else None
