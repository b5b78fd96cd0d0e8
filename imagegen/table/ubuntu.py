"""What the table assumes of every Ubuntu image, and of Ubuntu's archive."""

from imagegen.image.base import DEFAULT_PATH
from imagegen.table.facts import Contents, stand_in_key
from imagegen.table.model import Deb, Ubuntu

KEY = stand_in_key("ubuntu-archive")
ARCHIVES = {
    "amd64": ("archive.ubuntu.com/ubuntu", "security.ubuntu.com/ubuntu"),
    "arm64": ("ports.ubuntu.com/ubuntu-ports", "ports.ubuntu.com/ubuntu-ports"),
}
"""For each architecture, where its packages and its security updates are."""
POCKETS = ("", "-updates", "-backports", "-security")
COMPONENTS = ("main", "restricted", "universe", "multiverse")
_KEYRING = "/usr/share/keyrings/ubuntu-archive-keyring.gpg"


def ubuntu_contents(ubuntu: Ubuntu, arch: str) -> Contents:
    version, codename = ubuntu.version, ubuntu.codename
    files = {
        "/etc/os-release": (
            f'NAME="Ubuntu"\nVERSION_ID="{version}"\nVERSION_CODENAME={codename}\n'
            f"ID=ubuntu\nID_LIKE=debian\nUBUNTU_CODENAME={codename}\n"
        ),
        "/etc/lsb-release": f"DISTRIB_ID=Ubuntu\nDISTRIB_RELEASE={version}\nDISTRIB_CODENAME={codename}\n",
        "/etc/apt/trusted.gpg.d/ubuntu-keyring-2018-archive.gpg": KEY.decode(),
        _KEYRING: KEY.decode(),
        **_sources(ubuntu, arch),
        **(_accounts(ubuntu.user) if ubuntu.user else {}),
    }
    return Contents({"apt": Deb("apt", ubuntu.apt)}, {"PATH": DEFAULT_PATH}, files)


def _accounts(user: str) -> dict[str, str]:
    """Without the system's own, which a stand-in is never taken to list."""
    return {
        "/etc/passwd": f"root:x:0:0:root:/root:/bin/bash\n{user}:x:1000:1000::/home/{user}:/bin/bash\n",
        "/etc/group": f"root:x:0:\n{user}:x:1000:\n",
    }


def _sources(ubuntu: Ubuntu, arch: str) -> dict[str, str]:
    archive, security = ARCHIVES[arch]
    components = " ".join(COMPONENTS)
    places = [
        (security if pocket == "-security" else archive, ubuntu.codename + pocket) for pocket in POCKETS
    ]
    if not ubuntu.deb822:
        lines = (f"deb http://{address}/ {suite} {components}\n" for address, suite in places)
        return {"/etc/apt/sources.list": "".join(lines)}
    stanzas = (
        f"Types: deb\nURIs: http://{address}/\nSuites: {suite}\n"
        f"Components: {components}\nSigned-By: {_KEYRING}\n"
        for address, suite in places
    )
    return {"/etc/apt/sources.list.d/ubuntu.sources": "\n".join(stanzas)}
