"""A Dockerfile with its context, in the form of cases/builds.yaml, and the check's verdict on it."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path

from click.testing import CliRunner

from imagegen.cli.main import main


def dockerfile_of(case: Mapping) -> str:
    """`base` and `steps` may stand for `dockerfile`."""
    if "dockerfile" in case:
        return case["dockerfile"]
    return f"ARG REGISTRY\nFROM $REGISTRY/{case.get('base', 'plain:1')}\nARG REPO\n{case['steps']}"


@contextmanager
def context_of(case: Mapping) -> Iterator[Path]:
    """A file that starts with `#!` is executable, and one that is `-> TARGET` is a link."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "context")
        for relative, text in {**case.get("files", {}), "Dockerfile": dockerfile_of(case)}.items():
            path = folder / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            if text.startswith("-> "):
                path.symlink_to(text[3:])
            else:
                path.write_bytes(text.encode())
                path.chmod(0o755 if text.startswith("#!") else 0o644)
        yield folder


def checked(case: Mapping, build_args: Mapping[str, str], *options: str) -> dict:
    """The check's cell. A Dockerfile that it refuses to read has the verdict `refused`."""
    arguments = [f"--build-arg={name}={value}" for name, value in build_args.items()]
    # A slip can turn a stage's name into an image's, and Docker Hub must not be asked for it.
    arguments.append(f"--mirror=docker.io={build_args['REGISTRY']}")
    with context_of(case) as folder, chdir(folder):
        command = ["check", "-f", "Dockerfile", "--format=json", *arguments, *options]
        result = CliRunner().invoke(main, command, catch_exceptions=False)
    if not result.stdout:
        finding = {"severity": "error", "code": "input", "line": None, "message": result.stderr.strip()}
        return {"verdict": "refused", "findings": [finding]}
    (cell,) = json.loads(result.stdout)["cells"]
    return cell


def is_right(case: Mapping, verdict: str) -> bool:
    verdict = verdict.replace("refused", "fail")
    return verdict == case["verdict"] or (verdict == "unknown" and case.get("may_be_unknown", False))
