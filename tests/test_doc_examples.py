"""The docs' examples against today's options and file formats."""

import json
import re
import shlex
from pathlib import Path

import click
import pytest
import yaml

from imagegen.cli.main import main
from tests.generate.workflow.conftest import in_empty_folder
from tests.generate.workflow.project import imagegen, write

__all__ = ["in_empty_folder"]

ROOT = Path(__file__).parents[1]
PAGES = {page.stem: page.read_text() for page in (*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md"))}
AXES = {
    "matrix": {"cuda": "12.8", "torch": "2.8", "flavor": ["runtime", "devel"], "arch": ["amd64", "arm64"]}
}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[page])


def commands():
    """The words after `imagegen`, from blocks and from sentences."""
    for page, text in PAGES.items():
        script = "".join([*blocks(page, "sh"), *blocks(page, "console")]).replace("\\\n", "")
        for line in (
            *re.findall(r"(?m)(?:^|^\$ |\| )imagegen (.*)", script),
            *re.findall(r"`imagegen (.*?)`", text),
        ):
            yield page, shlex.split(re.split(r" > | …", line)[0], comments=True)


def test_every_command_names_a_subcommand_and_options_that_exist():
    found = list(commands())
    assert len(found) > 100
    for page, words in found:
        command = main
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, page
        options = {
            name for parameter in command.get_params(click.Context(command)) for name in parameter.opts
        }
        assert {word for word in words if re.match(r"--?\w", word)} <= options, page


def test_every_json_example_is_json():
    assert all(json.loads(text) for page in PAGES for text in blocks(page, "json"))


def matrix_examples():
    for page in ("getting-started", "matrix-file", "contents", "templates", "ci"):
        for number, text in enumerate(blocks(page, "yaml"), 1):
            if isinstance(keys := yaml.safe_load(text), dict) and "repos" not in keys:
                yield pytest.param(
                    text if "matrix" in keys else text + yaml.dump(AXES), id=f"{page}-{number}"
                )


@pytest.mark.parametrize("text", list(matrix_examples()))
def test_a_matrix_file_or_a_part_of_one_renders(text):
    for path in ("requirements.txt", "src/serve.py", "kernels/Makefile", "arm.conf"):
        write(path, "")
    write("docker/Dockerfile", "ARG BASE_TAG\nFROM nvidia/cuda:$BASE_TAG\n")
    write("dockerfiles/app.Dockerfile.j2", *blocks("templates", "jinja"))
    write("matrices/m.yaml", text)
    result = imagegen("render")
    assert result.exit_code == 0, result.output


def test_the_first_matrix_file_prints_what_the_page_shows():
    write("matrices/cuda.yaml", *blocks("getting-started", "yaml"))
    (shown,) = blocks("getting-started", "text")
    assert imagegen("check", "--offline").stdout.startswith(shown.partition("table of")[0])


def test_the_family_gets_the_tags_that_the_page_shows():
    mpi, builder, torch, trainer, *_ = blocks("families", "yaml")
    for name, text in {"mpi": mpi + builder, "torch": torch, "trainer": trainer}.items():
        write(f"matrices/{name}.yaml", text)
    assert imagegen("render").exit_code == 0
    targets = json.loads(Path("images/docker-bake.json").read_text())["target"].values()
    (shown,) = blocks("families", "text")
    assert set(shown.split()) <= {tag for target in targets for tag in target["tags"]}


def test_the_overlays_are_read():
    for number, text in enumerate([*blocks("table", "yaml"), *blocks("python", "yaml")]):
        write(f"matrices/table/{number}.yaml", text)
    write("matrices/m.yaml", "matrix: {cuda: 12.4.1, nccl: 2.26, ucx: 1.18}")
    assert "nccl2.26.2-ucx1.18.0" in imagegen("render").stdout


def test_the_settings_are_read():
    write("imagegen.yaml", blocks("repositories", "yaml")[0])
    write("ci/backends.yml", "cuda: [12.4.1]")
    write("Dockerfile", "FROM scratch")
    steps = [{"uses": "actions/checkout@v4"}, {"run": "docker build -t ${{ vars.REGISTRY }}/a:$CHANNEL ."}]
    jobs = {"plan": {"runs-on": "x", "steps": steps[:1]}, "build": {"runs-on": "x", "steps": steps}}
    write(".github/workflows/release.yml", json.dumps({"on": "push", "jobs": jobs}))
    (build,) = json.loads(imagegen("list", "--format", "json").stdout)["builds"]
    assert (build["tags"], build["build_args"]) == (["ghcr.io/a:stable"], {"TORCH": "2.8.0"})
