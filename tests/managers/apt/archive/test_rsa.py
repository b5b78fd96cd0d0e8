"""Only the whole encoded block makes a signature good."""

import pytest
from pysequoia.packet import PacketPile

from imagegen.managers.apt.archive import rsa
from imagegen.managers.apt.archive.keys import dearmor
from tests.managers.apt.archive.cases import gpg_key

MESSAGE = b"Origin: Tests\n"


def signed(digest):
    key = gpg_key(digest=digest)
    packets = (key.binary, dearmor(key.sign(MESSAGE, detached=True)))
    return [next(iter(PacketPile.from_bytes(data))).body for data in packets]


def number(value):
    return value.bit_length().to_bytes(2) + value.to_bytes((value.bit_length() + 7) // 8)


@pytest.mark.real
@pytest.mark.parametrize("digest", ["SHA224", "SHA256", "SHA384", "SHA512"])
def test_what_gpg_signs_is_good_for_that_message_alone(digest):
    key, signature = signed(digest)
    assert rsa.is_signed_by(key, signature, MESSAGE) is True
    assert rsa.is_signed_by(key, signature, MESSAGE + b" ") is False


@pytest.mark.real
@pytest.mark.parametrize("position", [1, 2, -52, -45, -37, -33])
def test_a_block_with_the_right_digest_and_one_wrong_byte_is_refused(position):
    """With the exponent 1 a signature is its own block, so any block can be tried."""
    key, signature = signed("SHA256")
    modulus, rest = rsa._number(key[6:])
    unhashed = 6 + int.from_bytes(signature[4:6])
    start = unhashed + 2 + int.from_bytes(signature[unhashed : unhashed + 2]) + 2
    block = bytearray(pow(rsa._number(signature[start:])[0], rsa._number(rest)[0], modulus).to_bytes(256))

    def accepts():
        plain_key = key[:6] + number(modulus) + number(1)
        return rsa.is_signed_by(plain_key, signature[:start] + number(int.from_bytes(block)), MESSAGE)

    assert accepts()
    block[position] ^= 1
    assert not accepts()
