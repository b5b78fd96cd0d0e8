"""Mangled Dockerfiles, scripts and logs end in a verdict or in a clear error. FUZZ_ROUNDS makes it longer."""

import json
import os
import random

import pytest

from imagegen.check.checker import check_builds
from imagegen.check.model import Build
from imagegen.errors import InputError
from imagegen.explain.diagnose import Hints, explain_log
from imagegen.net.network import Network
from tests.check.steps import step_cases
from tests.judge.case import dockerfile_of
from tests.shell.generator import Scripts
from tests.shell.model import endings

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "400"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
SPLINTERS = [
    *"\"'`$\\{}()[]<>|&;#=*?!-/:,%0 \n\t\r\0é²\U000f0001",
    "${",
    "$((",
    "<<",
    "..",
    "999999999999999999999",
    "''",
]


def mangled(text, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(text))
        end, other = start + chance.choice([0, 0, 1, 3, 12]), chance.randrange(len(text))
        text = (
            text[:start]
            + chance.choice([chance.choice(SPLINTERS), " ", text[other : other + 9]])
            + text[end:]
        )
    return text


@pytest.mark.slow
def test_scripts():
    chance, scripts = random.Random(SEED), Scripts(SEED)
    for _ in range(ROUNDS):
        shell = chance.choice(["dash", "bash"])
        script = mangled(scripts.script(shell), chance)
        assert endings(shell, script), script


@pytest.mark.slow
def test_dockerfiles_and_logs(project):
    chance, cases, network = random.Random(SEED), step_cases(), Network()
    base = f"{project.world.registry.host}/cuda:12.4.1-cudnn-devel"
    # What the mangling may name is only looked up in the cache, so no request can leave the loopback.
    check_builds([Build("warm", f"FROM {base}\nRUN apt-get update", "Dockerfile")], network)
    offline, verdicts = Network(offline=True), set()
    for _ in range(ROUNDS):
        case = chance.choice(cases)
        project.write(case.get("files", {}))
        text = dockerfile_of(
            case | {"base": "cuda:12.4.1-cudnn-devel", "steps": mangled(case["steps"], chance)}
        )
        command = json.dumps("/bin/sh -c " + case["steps"][4:])
        log = f"#5 [2/2] {case['steps']}process {command} did not complete successfully"
        try:
            build = Build(
                "fuzz", text, "Dockerfile", context=project.folder, build_args=project.world.build_args
            )
            verdicts.add(check_builds([build], offline)[0].verdict)
            explain_log(mangled(log, chance), offline, "log", Hints(base))
        except InputError as error:
            assert error.file, text
    assert verdicts == {"ok", "fail", "unknown"}


PROGRAMS = (
    "cp;cp -r;cp -a;mv;rm -rf;rmdir;mkdir;mkdir -p;touch;ln -s;ln -sfn;install -D;install -d;chmod -R;"
    "chown -R;cd;cat;tee;find;tar xf;tar -C;unzip -d;realpath;useradd -m -d;useradd -u;groupadd -g;"
    "usermod -aG;userdel;id;getent passwd;su -c;sudo -u;flock;update-alternatives --set;sh;.;make -C;"
    "make -f;git clone;gcc -o;sed -i;sha256sum -c;curl -o;wget -P;gpg --dearmor -o;gpg --import;dpkg -i;"
    "dpkg -x;apt-get install -y;add-apt-repository;pip install;pip install -r;python3 -m venv;python3;"
    "uv venv;uv pip install;test -x;which"
).split(";")
WORDS = (
    *(
        "/",
        ".",
        "/app",
        "/app/d",
        "/app/d/f.sh",
        "/app/*",
        "/opt/new",
        "/etc/apt",
        "/tmp/",
        "''",
        "-",
        "1000",
    ),
    *(
        "$U",
        "/app/$U",
        "/app/$U/x",
        "/etc/apt/$U",
        "$U/bin",
        "a$U",
        "/link",
        "/link/x",
        "é",
        "$(cat /app/bytes)",
    ),
)


@pytest.mark.slow
def test_programs_take_unknown_words_and_odd_paths(project):
    rng, verdicts = random.Random(SEED), set()
    programs = ("curl", "gcc", "git", "gpg", "make", "pip", "python3", "sudo", "unzip", "uv", "wget")
    files = {f"/usr/bin/{name}": b"\x7fELF" for name in (*programs, "add-apt-repository")}
    project.world.add_image("tools:1", ["distro"], files=files)
    # This fills the cache. The rest is offline, because a word may be read as a host.
    project.check_steps("RUN apt-get update", base="tools:1")
    context = {"d/f.sh": "echo $1\n", "bytes": b"\xff\xfe"}
    for _ in range(ROUNDS // 4):
        commands = (
            " ".join([rng.choice(PROGRAMS), *rng.choices(WORDS, k=rng.randint(1, 3))]) for _ in range(6)
        )
        steps = (
            f"COPY . /app\nRUN apt-get update; U=$(date); ln -s /app/$U /link; {'; '.join(commands)}; true"
        )
        user = rng.choice(["", "USER 1000\n"])
        verdicts.add(project.check_steps(user + steps, "--offline", base="tools:1", files=context)["verdict"])
    assert {"ok", "unknown"} <= verdicts
