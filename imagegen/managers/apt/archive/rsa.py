"""Checking an RSA signature's arithmetic alone (RFC 4880, sections 5.2.3 and 5.2.4).

Vendors renew a key and leave older Release files as they are. gpgv accepts those, and Sequoia refuses
even to look at a signature that is older than the key's self-signature.
"""

import hashlib

_VERSION, _TEXT_SIGNATURE = 4, 1
_RSA_ALGORITHMS = (1, 3)
_HASHES = {8: "sha256", 9: "sha384", 10: "sha512", 11: "sha224"}


def is_signed_by(key: bytes, signature: bytes, message: bytes) -> bool | None:
    """`key` and `signature` are packet bodies. None unless they are version 4 and RSA."""
    if key[0] != _VERSION or signature[0] != _VERSION or key[5] not in _RSA_ALGORITHMS:
        return None
    if not (algorithm := _HASHES.get(signature[3])):
        return False
    if signature[1] == _TEXT_SIGNATURE:
        message = message.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
    hashed_end = 6 + int.from_bytes(signature[4:6])
    trailer = signature[:hashed_end] + b"\x04\xff" + hashed_end.to_bytes(4)
    digest = hashlib.new(algorithm, message + trailer).digest()
    unhashed_end = hashed_end + 2 + int.from_bytes(signature[hashed_end : hashed_end + 2])
    value, _ = _number(signature[unhashed_end + 2 :])
    modulus, rest = _number(key[6:])
    exponent, _ = _number(rest)
    padded = pow(value, exponent, modulus or 1).to_bytes((modulus.bit_length() + 7) // 8)
    digest_info = padded.removeprefix(b"\x00\x01").lstrip(b"\xff")
    return len(digest_info) == 20 + len(digest) and digest_info.endswith(digest)


def _number(data: bytes) -> tuple[int, bytes]:
    end = 2 + (int.from_bytes(data[:2]) + 7) // 8
    return int.from_bytes(data[2:end]), data[end:]
