"""Checking an RSA signature's arithmetic alone (RFC 4880, sections 5.2.3 and 5.2.4).

Vendors renew a key and leave older Release files as they are. gpgv accepts those, and Sequoia refuses
even to look at a signature that is older than the key's self-signature.
"""

import hashlib

_VERSION, _TEXT_SIGNATURE = 4, 1
_RSA_ALGORITHMS = (1, 3)
_HASHES = {8: ("sha256", 1), 9: ("sha384", 2), 10: ("sha512", 3), 11: ("sha224", 4)}
"""By OpenPGP's number: the name, and the last part of the OID under 2.16.840.1.101.3.4.2."""
_NIST_HASHES = bytes.fromhex("6086480165030402")
_MIN_PADDING_BYTES = 8


def is_signed_by(key: bytes, signature: bytes, message: bytes) -> bool | None:
    """`key` and `signature` are packet bodies. None unless they are version 4 and RSA."""
    if key[0] != _VERSION or signature[0] != _VERSION or key[5] not in _RSA_ALGORITHMS:
        return None
    if signature[3] not in _HASHES:
        return False
    algorithm, arc = _HASHES[signature[3]]
    if signature[1] == _TEXT_SIGNATURE:
        message = message.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
    hashed_end = 6 + int.from_bytes(signature[4:6])
    trailer = signature[:hashed_end] + b"\x04\xff" + hashed_end.to_bytes(4)
    digest = hashlib.new(algorithm, message + trailer).digest()
    unhashed_end = hashed_end + 2 + int.from_bytes(signature[hashed_end : hashed_end + 2])
    value, _ = _number(signature[unhashed_end + 2 :])
    modulus, rest = _number(key[6:])
    exponent, _ = _number(rest)
    size = (modulus.bit_length() + 7) // 8
    return value < modulus and pow(value, exponent, modulus).to_bytes(size) == _encoded(digest, arc, size)


def _encoded(digest: bytes, arc: int, size: int) -> bytes | None:
    """The one block that a good signature opens to (RFC 8017, section 9.2). A part of it proves nothing."""

    def der(tag: int, content: bytes) -> bytes:
        return bytes([tag, len(content)]) + content

    sequence, oid, null, octets = 0x30, 0x06, 0x05, 0x04
    algorithm = der(sequence, der(oid, _NIST_HASHES + bytes([arc])) + der(null, b""))
    digest_info = der(sequence, algorithm + der(octets, digest))
    padding = b"\xff" * (size - len(digest_info) - 3)
    return b"\x00\x01" + padding + b"\x00" + digest_info if len(padding) >= _MIN_PADDING_BYTES else None


def _number(data: bytes) -> tuple[int, bytes]:
    end = 2 + (int.from_bytes(data[:2]) + 7) // 8
    return int.from_bytes(data[2:end]), data[end:]
