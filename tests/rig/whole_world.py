"""The world of cases/builds.yaml: world.yaml on real Debian roots, with Debian's archive and vendors' files.

| Image | Is |
| --- | --- |
| `debian:12` | a minimal bookworm, with the main component of `$REPO/debian` |
| `tools:1` | the same with curl, wget, ca-certificates and gnupg |
| `py:1` | the same with python3, python3-pip and python3-venv |
| `slim:1`, `slim-tools:1`, `slim-py:1` | those three with `$REPO/slim`, a small part of that archive |
| `plain:1`, `cuda:…` | `debian:12` with the sources and packages that world.yaml gives them |
"""

import bz2
import gzip
import io
import json
import lzma
import re
import zipfile
from functools import cached_property
from pathlib import Path

from filelock import FileLock

from tests.rig.debian import SUITE, deb_file, index_files
from tests.rig.images import Image, Layer
from tests.rig.packages import Files, build_deb, build_tar
from tests.rig.python_index import publish_cases
from tests.rig.repository import Repository, SigningKey
from tests.rig.server import Reply, Request, Server
from tests.rig.slim import SlimDebian
from tests.rig.tools import debian_tar
from tests.rig.world import World

ROOTS = {
    "debian:12": (),
    "tools:1": ("curl", "wget", "ca-certificates", "gnupg"),
    "py:1": ("python3", "python3-pip", "python3-venv"),
}
_TOOLS = [
    "gh 2.40.0",
    "gh 2.41.0",
    "docker-ce-cli 5:24.0.7-1~debian.12~bookworm",
    "libnvidia-container1 1.16.1-1",
    "nvidia-container-toolkit 1.16.1-1 ; Depends: libnvidia-container1 (= 1.16.1-1)",
]
INSTALLER = """\
#!/bin/sh
set -e
mkdir -p /opt/conda/bin
printf '#!/bin/sh\\necho conda "$@"\\n' > /opt/conda/bin/conda
chmod +x /opt/conda/bin/conda
"""


class RootLayer(Layer):
    """A real root. What takes seconds to work out is kept beside its tar."""

    def __init__(self, path: Path) -> None:
        super().__init__(b"", "ADD rootfs.tar /")
        self._path = path
        facts = path.with_suffix(".json")
        with FileLock(path.with_suffix(".lock")):
            if not facts.exists():
                whole = Layer(self.tar)
                path.with_suffix(".tar.gz").write_bytes(whole.blob)
                facts.write_text(json.dumps([whole.digest, whole.diff_id, whole.status]))
        self.digest, self.diff_id, self.status = json.loads(facts.read_text())

    @cached_property
    def tar(self) -> bytes:
        return self._path.read_bytes()

    @cached_property
    def blob(self) -> bytes:
        return self._path.with_suffix(".tar.gz").read_bytes()


class _ServerWithPool(Server):
    """Real apt gets Debian's packages. The check must do with the indexes."""

    def answer(self, request: Request) -> Reply:
        is_apt = (request.headers["User-Agent"] or "").startswith("Debian APT")
        if is_apt and "/pool/" in request.path and request.path not in self.files:
            deb = deb_file(request.path.rpartition("/")[2])
            return Reply(200, deb) if deb else Reply(404)
        return super().answer(request)


class WholeWorld(World):
    def __init__(self) -> None:
        roots = {name: RootLayer(debian_tar(SUITE, packages)) for name, packages in ROOTS.items()}
        super().__init__(root=roots["debian:12"], server=_ServerWithPool())
        self.roots, self.key = roots, SigningKey()
        self.server.files |= {f"/debian/{path}": content for path, content in index_files().items()}
        for name, root in roots.items():
            self.add_debian(name, root, f"deb {self.server.url}/debian {SUITE} main\n")
        self._add_slim()
        self._add_vendor()
        self._add_tools()
        self._add_downloads()
        publish_cases(self.server)

    def add_debian(self, name: str, root: Layer, sources: str, more: Files | None = None) -> None:
        env = dict.fromkeys(["PIP_INDEX_URL", "UV_DEFAULT_INDEX"], f"{self.server.url}/simple")
        files = {
            "/etc/apt/sources.list": sources,
            "/etc/apt/apt.conf.d/docker-no-languages": 'Acquire::Languages "none";\n',
            **(more or {}),
        }
        self.digests[name] = self.registry.push(name, Image([root, Layer(files, "COPY apt /etc/apt")], env))

    def _add_slim(self) -> None:
        installed = (re.findall(r"(?m)^Package: (.*)", root.status) for root in self.roots.values())
        slim = SlimDebian(self.server, key := SigningKey(), set().union(*installed))
        files = {
            "/etc/apt/trusted.gpg.d/slim.gpg": key.binary,
            "/etc/dpkg/dpkg.cfg.d/docker-apt-speedup": "force-unsafe-io\n",
        }
        for name, root in zip(("slim:1", "slim-tools:1", "slim-py:1"), self.roots.values(), strict=True):
            self.add_debian(name, root, slim.source_line(""), files)

    def _add_vendor(self) -> None:
        cuda = self.repositories["cuda"]
        vendor = Repository(self.server, "vendor", origin=cuda.origin, label=cuda.label, key=self.key)
        self.repositories["vendor"] = vendor.publish(cuda.packages)
        keyring = "/usr/share/keyrings/cuda-archive-keyring.gpg"
        files = {
            keyring: self.key.binary,
            "/etc/apt/sources.list.d/cuda-debian12-x86_64.list": vendor.source_line(f"signed-by={keyring}"),
            "/etc/apt/preferences.d/cuda-repository-pin-600": (
                "Package: *\nPin: release l=NVIDIA CUDA\nPin-Priority: 600\n"
            ),
        }
        self.server.files |= {
            "/vendor/3bf863cc.pub": self.key.armoured,
            "/vendor/keyring.gpg": self.key.binary,
            "/vendor/7fa2af80.pub": SigningKey().armoured,
            "/vendor/cuda-keyring_1.1-1_all.deb": build_deb("cuda-keyring 1.1-1", "all", files),
        }

    def _add_tools(self) -> None:
        tools = Repository(self.server, "tools", SUITE, key=self.key).publish(_TOOLS)
        self.repositories["tools"] = tools
        self.server.files["/tools/tools.list"] = tools.source_line("").encode()

    def _add_downloads(self) -> None:
        source = build_tar({"/src-1.0/Makefile": "all:\ninstall:\n"})
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            archive.writestr(zipfile.ZipInfo("data/a.txt"), "a\n")
        script = "#!/bin/sh\n"
        downloads = {
            "agent_1.0_amd64.deb": build_deb("agent 1.0 ; Depends: jq", files={"/usr/bin/agent": script}),
            "agent_1.0_arm64.deb": build_deb("agent 1.0", "arm64"),
            "old_1.0_amd64.deb": build_deb("oldtool 1.0 ; Depends: libssl1.1"),
            "clash_1.0_amd64.deb": build_deb("clash 1.0", files={"/usr/bin/tac": script}),
            "install.sh": INSTALLER.encode(),
            "data.zip": data.getvalue(),
            "src-1.0.tar.gz": gzip.compress(source, mtime=0),
            "src-1.0.tar.xz": lzma.compress(source),
            "src-1.0.tar.bz2": bz2.compress(source),
        }
        self.server.files |= {f"/dl/{name}": content for name, content in downloads.items()}
