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
from tests.check.steps import dockerfile_of, step_cases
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
