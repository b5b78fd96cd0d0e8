"""The cases of cases/steps.yaml. `python -m tests.check.steps [NAME...]` records them from real builds."""

import sys
import tempfile
from pathlib import Path

import yaml

from tests.check.project import Project
from tests.judge.case import dockerfile_of
from tests.rig.engine import running_engine
from tests.rig.images import Layer
from tests.rig.tools import debian_tar
from tests.rig.world import World

PATH = Path(__file__).parents[1] / "cases/steps.yaml"
HEADER = """\
# `verdict` and `packages` are recorded from real builds against world.yaml, by tests/check/steps.py.
# `codes` are the findings that the check should give.
"""


def step_cases():
    return yaml.safe_load(PATH.read_text())


class BlockDumper(yaml.SafeDumper):
    def represent_scalar(self, tag, value, style=None):
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def record(names):
    cases = step_cases()
    with running_engine() as engine, World(root=Layer(debian_tar().read_bytes())) as world:
        for case in (case for case in cases if case["name"] in names or not names):
            with tempfile.TemporaryDirectory() as folder:
                Project(Path(folder), world).write(case.get("files", {}))
                built = engine.build(dockerfile_of(case), world.build_args, Path(folder))
            case["verdict"], case["packages"] = "ok" if built.ok else "fail", {}
            if built.ok:
                before = engine.packages(f"{world.registry.host}/{case['base'].split()[0]}")
                case["packages"] = dict(sorted(engine.packages(built.image).items() - before.items()))
            print(case["name"], case["verdict"], flush=True)
    PATH.write_text(HEADER + yaml.dump(cases, Dumper=BlockDumper, sort_keys=False, width=200))


if __name__ == "__main__":
    record(sys.argv[1:])
