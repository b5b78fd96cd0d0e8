"""Writing a workflow, and reading its builds."""

import json
from pathlib import Path

from imagegen.inputs.repository import Repository
from imagegen.inputs.workflows.reader import read_workflows
from imagegen.machine.marked import shown
from tests.generate.workflow.project import write

BUILD = "uses: docker/build-push-action@v6"


def read(text, given=None):
    """All the workflows of the working folder, with this one as w.yml. BUILD in it stands for the action."""
    write(".github/workflows/w.yml", text.replace("- BUILD", f"- {BUILD}").replace("{BUILD", "{" + BUILD))
    paths = [Path(".github/workflows/w.yml")] if given else sorted(Path(".github/workflows").iterdir())
    return read_workflows(Repository(), paths, given)


def read_steps(steps, job="", on="push", given=None):
    return read(f"jobs:\n  j:\n    {job}\n    steps: {steps}\non: {on}", given)


def read_script(*scripts, **options):
    return read_steps(json.dumps([{"run": script} for script in scripts]), **options)


def arguments(reading):
    return [{name: shown(value) for name, value in build.build_args.items()} for build in reading.builds]


def printed(script):
    """What the script prints in a step."""
    (build,) = arguments(read_script(f'set +e; out=$(\n{script}\n)\ndocker build --build-arg "OUT=$out" .'))
    return build["OUT"]
