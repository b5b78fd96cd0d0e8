"""Hosts that are not like others: this machine, the build's own, and those that are never asked."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_LINK_LOCAL = tuple(map(ip_network, ("169.254.0.0/16", "fe80::/10", "100.100.100.200/32", "fd00:ec2::/32")))
"""The last two are where Alibaba's and Amazon's clouds keep what the others keep in the first."""
_METADATA_NAMES = ("metadata", "metadata.google.internal")
_LOCALHOST = re.compile(r"\w+://([^/]*@)?(([\w-]+\.)*localhost\.?|0\.0\.0\.0)([:/?#]|$)", re.IGNORECASE)


def is_loopback(host: str) -> bool:
    """`host` may have a port."""
    name = re.sub(r":\d+$", "", host).strip("[]")
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def is_builds_own(url: str) -> bool:
    """In a step this names the build's container, whose servers are not this machine's."""
    return bool(_LOCALHOST.match(url))


def is_link_local(host: str) -> bool:
    """A cloud's metadata service there tells of the machine that asks. `host` is a bare name or address."""
    name = host.lower().removesuffix(".")
    address = _address_of(name)
    return any(address in network for network in _LINK_LOCAL) if address else name in _METADATA_NAMES


def _address_of(name: str) -> IPv4Address | IPv6Address | None:
    """In each spelling that a resolver or a proxy takes, such as one long number."""
    import socket

    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(name))
    with suppress(ValueError):
        return (address := IPv6Address(name)).ipv4_mapped or address
    return None
