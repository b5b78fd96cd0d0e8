"""Lets the first release write its files into plain/ and overlaid/, and records its answers in answers.json.

python -m tests.released.record CHECKOUT_OF_THAT_RELEASE
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.released.servers import serve
from tests.rig.registry import Registry
from tests.rig.server import Server
from tests.table.vendor import Vendors, publish_new_release

HERE = Path(__file__).parent
ANSWERS = HERE / "answers.json"
LOCKED = ("locked", "written")
SERVED = (*LOCKED, "failing")
PROJECTS = {"plain": (*SERVED, "templated", "torch"), "overlaid": ("overlaid",)}


def answers(run, name, mirrors):
    """`run` takes a command's arguments, and gives its exit code and its output."""
    matrix = f"matrices/{name}.yaml"
    options = [*(mirrors if name in SERVED else ["--offline"]), *(["--locked"] if name in LOCKED else [])]
    code, report = run("check", matrix, "--format=json", *options)
    return {
        "cells": json.loads(run("matrix", matrix)[1])["include"],
        "exit code": code,
        "checked": [
            {key: cell[key] for key in ("id", "verdict", "packages")} for cell in json.loads(report)["cells"]
        ],
    }


def main(release):
    with tempfile.TemporaryDirectory() as cache:
        env = {"PYTHONPATH": release, "IMAGEGEN_CACHE_DIR": cache, "DOCKER_HOST": f"unix://{cache}/none"}

        def run(*arguments):
            command = [sys.executable, "-m", "imagegen", *arguments]
            done = subprocess.run(command, env=os.environ | env, stdout=subprocess.PIPE)
            return done.returncode, done.stdout

        with Server() as server, Registry() as registry, chdir(HERE / "overlaid"):
            publish_new_release(vendors := Vendors(server, registry))
            assert run("table", "update", *vendors.options)[0] == 0
        with Server() as server, Registry() as registry:
            mirrors = serve(server, registry)
            with chdir(HERE / "plain"):
                assert run("lock", *(f"matrices/{name}.yaml" for name in LOCKED), *mirrors)[0] == 0
            recorded = {}
            for project, names in PROJECTS.items():
                with chdir(HERE / project):
                    assert run("render")[0] == 0
                    recorded |= {name: answers(run, name, mirrors) for name in names}
    ANSWERS.write_text(json.dumps(recorded, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
