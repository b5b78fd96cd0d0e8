"""Where the check learns which programs an image has, and that it fetches no more than it needs."""

import gzip
import hashlib
import lzma
import random

import pytest

from tests.rig.images import Image, Layer, minimal_root, system_image
from tests.rig.packages import build_deb
from tests.rig.repository import Repository
from tests.rig.server import status

INSTALL = "RUN apt-get update && apt-get install -y"
ELF = b"\x7fELF"
ACCOUNTS = {"/etc/passwd": "root:x:0:0::/root:/bin/bash\n", "/etc/group": "root:x:0:\n"}
CONTENTS = (
    b"usr/bin/shred2 utils/tools\nusr/bin/frob.real utils/tools\nusr/bin/other admin/extra,admin/more\n"
)
COMMANDS = (
    b"suite: noble\n\nname: tools\nversion: 0\ncommands: shred2\n\nname: extra\nversion: 1\ncommands: other\n"
)


class Listing(Repository):
    more: dict

    def _release(self, indexes):
        return super()._release(indexes | self.more)


@pytest.fixture
def check(project, server, registry):
    def run(steps, more=None, suite="noble", **settings):
        repository = Listing(server, "repo", suite, origin="Ubuntu", **settings)
        repository.more = more or {}
        repository.publish(["tools 1", "extra 1", "git 1"])
        server.files |= {f"{repository.folder}/{path}": data for path, data in repository.more.items()}
        registry.push("base:1", system_image(repository.source_line(), files=ACCOUNTS))
        return project.check(f"FROM {registry.host}/base:1\n{steps}\n")

    return run


@pytest.mark.parametrize(
    "more",
    [{"Contents-amd64.gz": gzip.compress(CONTENTS)}, {"main/cnf/Commands-amd64.xz": lzma.compress(COMMANDS)}],
    ids=["Contents", "Commands"],
)
def test_an_index_proves_a_program_missing_and_names_its_package(check, server, more):
    assert check(f"{INSTALL} tools\nRUN shred2", more)["verdict"] == "ok"
    finding = check(f"{INSTALL} tools\nRUN other", more).finding("command-not-found")
    assert (finding["line"], finding["fix"]) == (3, "install extra before this line")
    assert server.asked_for(r".*\.deb") == []


def test_a_program_that_is_found_otherwise_fetches_nothing(check, server):
    more = {"Contents-amd64.gz": gzip.compress(CONTENTS)}
    assert check(f"{INSTALL} git tools\nRUN git --version && tools && cat /dev/null", more)["verdict"] == "ok"
    assert check(f"{INSTALL} tools\nRUN git clone x", more).codes == ["command-not-found"]
    assert server.asked_for(r".*(Contents.*|\.deb)") == []


def test_a_program_named_like_a_file_may_be_an_alternative(check):
    assert (
        check(f"{INSTALL} tools\nRUN frob", {"Contents-amd64.gz": gzip.compress(CONTENTS)})["verdict"] == "ok"
    )


def test_commands_says_nothing_of_a_package_that_came_with_an_update(check):
    more = {"main/cnf/Commands-amd64.xz": lzma.compress(b"suite: noble-updates\n")}
    debs = {"tools": build_deb("tools 1", files={"/usr/bin/shred2": ELF})}
    assert check(f"{INSTALL} tools\nRUN shred2", more, "noble-updates", debs=debs)["verdict"] == "ok"
    assert check(f"{INSTALL} tools\nRUN other", more, "noble-updates", debs=debs)["verdict"] == "fail"


@pytest.mark.parametrize(("program", "verdict"), [("shred2", "ok"), ("linked", "ok"), ("other", "fail")])
def test_of_a_large_deb_only_the_start_is_read(check, server, program, verdict):
    files = {"/usr/bin/shred2": random.Random(1).randbytes(3 * 2**20)}
    scripts = {
        "md5sums": f"{hashlib.md5(b'').hexdigest()}  usr/bin/shred2\n",
        "postinst": "#!/bin/sh\nupdate-alternatives --install /usr/bin/linked linked /usr/bin/shred2 1\n",
    }
    debs = {"tools": build_deb("tools 1", files=files, scripts=scripts)}
    assert check(f"{INSTALL} tools\nRUN {program}", debs=debs)["verdict"] == verdict
    assert [request.headers.get("Range") for request in server.asked_for(r".*\.deb")] == ["bytes=0-16383"]


def test_a_list_of_files_that_cannot_be_had_proves_nothing(check, server):
    server.fail(r".*\.deb", status(404))
    assert check(f"{INSTALL} tools\nRUN other")["verdict"] == "ok"


def test_a_program_that_is_missing_on_one_way_only_is_unchecked(check):
    cell = check('RUN if [ "$(cat /proc/version)" = x ]; then git clone x; fi')
    assert (cell["verdict"], len(cell["unchecked"])) == ("ok", 1)


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("RUN /bin/sh -c mkdir /opt/tool && echo x > /opt/tool/a # buildkit", "fail"),
        ("COPY data /opt/data # buildkit", "fail"),
        ("COPY tools /usr/local # buildkit", "ok"),
        ("RUN /bin/sh -c make install # buildkit", "ok"),
    ],
)
def test_a_layer_that_was_not_read_is_as_narrow_a_doubt_as_its_command(
    project, registry, monkeypatch, command, verdict
):
    monkeypatch.setattr("imagegen.image.choice.LARGE_BYTES", 50_000)
    large = Layer({"/opt/big": random.Random(1).randbytes(100_000)}, command, "")
    registry.push("base:1", Image([minimal_root(), large]))
    assert project.check(f"FROM {registry.host}/base:1\nRUN git clone x\n")["verdict"] == verdict


@pytest.mark.parametrize("folder", ["/etc/apt/", "/etc/apt/sources.list.d", "/etc"])
def test_an_unread_copy_over_apts_files_may_have_added_a_source(project, registry, monkeypatch, folder):
    monkeypatch.setattr("imagegen.image.choice.LARGE_BYTES", 50_000)
    large = Layer({"/etc/apt/big": random.Random(1).randbytes(100_000)}, f"COPY conf {folder} # buildkit", "")
    registry.push("base:1", Image([minimal_root(), large]))
    assert project.check(f"FROM {registry.host}/base:1\n{INSTALL} jq\n")["verdict"] == "unknown"


@pytest.mark.parametrize(
    ("base", "step", "code"),
    [
        ("ubuntu:22.04", "RUN git clone x", "command-not-found"),
        ("ubuntu:22.04", "RUN if command -v apt-get; then true; else dnf install -y git; fi", None),
        ("nvidia/cuda:12.4.1-runtime-ubuntu22.04", "RUN nvcc --version", "command-not-found"),
        ("nvidia/cuda:12.4.1-devel-ubuntu22.04", "RUN nvcc --version && make -v && ls", None),
        ("nvidia/cuda:12.4.1-devel-ubuntu22.04", "RUN nvidia-smi", "command-not-found"),
        ("nvidia/cuda:12.4.1-devel-ubuntu22.04", f"{INSTALL} git && git clone x", None),
        ("rocm/dev-ubuntu-22.04:6.4.1", "RUN git --version", None),
        ("ubuntu:24.04", "RUN useradd -u 1000 app", "account-exists"),
        ("ubuntu:22.04", "RUN useradd -u 1000 app", None),
        ("ubuntu:24.04", "RUN userdel -r ubuntu && useradd -m -u 1000 -G video app\nUSER app\nRUN id", None),
        ("ubuntu:24.04", "USER ubuntu\nRUN touch /etc/apt/x", "step-fails"),
    ],
)
def test_offline_the_table_knows_what_its_images_lack(project, base, step, code):
    assert project.check(f"FROM {base}\n{step}\n", "--offline").codes == ([code] if code else [])


def test_a_name_is_not_called_a_pattern_while_a_source_is_unread(project, server):
    server.fail("Release|Packages", status(403))
    source = f"RUN echo 'deb {server.url}/private stable main' > /etc/apt/sources.list"
    cell = project.check_steps(f"{source}\n{INSTALL} g++")
    assert (cell["verdict"], "name-as-regex" in cell.codes) == ("unknown", False)
