"""The servers that the locks were made from. Their bytes are fixed, because the locks hold their hashes."""

import hashlib

from tests.rig.images import Image, Layer

ARCHIVE = "http://apt.example.com"
_OFFERED = {
    "git 1:2.34.1-1": "",
    "libcudnn9-cuda-12 9.1.0.70-1": "",
    "libnccl2 2.20.5-1+cuda12.4": "",
    "libnccl2 2.21.5-1+cuda12.4": "",
    "libnccl-dev 2.20.5-1+cuda12.4": "Depends: libnccl2 (= 2.20.5-1+cuda12.4)\n",
}
_INSTALLED = {
    "apt 2.4.14": "install",
    "dpkg 1.21.1": "install",
    "libnccl2 2.21.5-1+cuda12.4": "hold",
    "libnccl-dev 2.21.5-1+cuda12.4": "hold",
}


def _stanza(package, more):
    return "Package: {}\nVersion: {}\nArchitecture: amd64\n{}\n".format(*package.split(), more)


def _sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def serve(server, registry):
    """Returns the options that send a command to these servers."""
    index = "".join(
        _stanza(package, f"{more}Filename: ./{number}.deb\nSize: 1\nSHA256: {_sha256(package)}\n")
        for number, (package, more) in enumerate(_OFFERED.items())
    )
    release = f"Date: Thu, 01 Jan 2026 00:00:00 GMT\nSHA256:\n {_sha256(index)} {len(index)} Packages\n"
    server.files |= {"/apt/Packages": index.encode(), "/apt/Release": release.encode()}
    status = (_stanza(package, f"Status: {want} ok installed\n") for package, want in _INSTALLED.items())
    programs = ("sh", "apt-get", "apt-mark", "dpkg", "rm")
    files = {
        "/var/lib/dpkg/status": "".join(status),
        "/var/lib/apt/lists": None,
        "/etc/apt/sources.list": f"deb [trusted=yes] {ARCHIVE} /\n",
        **{f"/bin/{program}": b"#!" for program in programs},
    }
    layer = Layer(files, "ADD rootfs.tar /", compression="")
    registry.push("nvidia/cuda:12.4.1-devel-ubuntu22.04", Image([layer]))
    return [f"--mirror=docker.io={registry.host}", f"--mirror={ARCHIVE}={server.url}/apt"]
