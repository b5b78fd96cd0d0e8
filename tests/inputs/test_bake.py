import json
from pathlib import Path

import pytest

from imagegen.inputs.bake.reader import read_bake
from imagegen.inputs.invocation import Origin
from imagegen.inputs.repository import Repository
from imagegen.machine.values import unknown
from tests.inputs.listing import PLAIN, builds, listed, write_all

VARIABLES = """
    variable "TEXT" { default = "x" }
    variable "FLAG" { default = false }
    variable "COUNT" { default = 1 }
    variable "SHA" {}
    variable "LD_PRELOAD" {}
    target "default" {
      args = { TEXT = TEXT, FLAG = FLAG ? "y" : "n", COUNT = COUNT + 1, LD = LD_PRELOAD }
      tags = ["app:${substr(SHA, 0, 7)}"]
    }
"""


def baked(texts, **options):
    write_all({"Dockerfile": PLAIN, **texts})
    return read_bake(Origin("ci.yml", 3), Repository(), Path(), **options)


def test_without_buildx_the_file_is_unread(monkeypatch):
    monkeypatch.setattr("imagegen.inputs.bake.reader.find_buildx", lambda: None)
    (unread,) = listed({"docker-bake.hcl": 'target "a" {}'})["unread"]
    assert (unread["source"], unread["fix"]) == (
        "docker-bake.hcl",
        "install Docker's buildx plugin (docker-buildx)",
    )


def test_a_remote_definition_is_not_fetched():
    (unread,) = baked({"docker-bake.hcl": VARIABLES}, targets=["http://127.0.0.1:1/x.git"]).unread
    assert "another repository" in unread.reason


@pytest.mark.real
@pytest.mark.usefixtures("buildx")
class TestWithBuildx:
    def test_variables_keep_their_types_and_their_unknown_parts(self):
        commit = unknown("the commit")
        env = {
            "TEXT": "${a} %{b}",
            "FLAG": "true",
            "COUNT": "4",
            "SHA": commit,
            "LD_PRELOAD": "x.so",
            "ELSE": "1",
        }
        (build,) = baked({"docker-bake.hcl": VARIABLES}, env=env).builds
        assert build.build_args == {"TEXT": "${a} %{b}", "FLAG": "y", "COUNT": "5", "LD": "x.so"}
        assert (build.tags, build.source) == ((f"app:{commit}",), "ci.yml:3")

    def test_set(self):
        overrides = ["*.args.TEXT=set", "*.platform=linux/arm64", "*.cache-to=type=gha"]
        (build,) = baked({"docker-bake.hcl": VARIABLES}, overrides=overrides).builds
        assert (build.build_args["TEXT"], build.platform) == ("set", "linux/arm64")

    def test_a_bake_file_adds_to_a_compose_file(self):
        files = {
            "compose.yaml": "services: {web: {build: {context: app, args: {A: 1}}}}",
            "docker-bake.json": '{"target": {"web": {"args": {"B": "2"}}}}',
            "app/Dockerfile": PLAIN,
        }
        (build,) = baked(files).builds
        assert (build.path, build.build_args) == ("app/Dockerfile", {"A": "1", "B": "2"})

    def test_a_service_that_bake_reads_can_still_be_chosen_by_its_name(self):
        files = {
            "compose.yaml": "services: {web.v2: {build: app}}",
            "docker-bake.hcl": 'target "default" {}',
            **dict.fromkeys(["Dockerfile", "app/Dockerfile"], PLAIN),
        }
        (build,) = listed(files, "--only=service=web.v2")["builds"]
        assert build["dockerfile"] == "app/Dockerfile"

    def test_a_compose_file_beside_it_may_build_nothing(self):
        files = {
            "compose.yaml": "services: {web: {image: nginx}}",
            "docker-bake.hcl": 'target "default" {}',
            "Dockerfile": PLAIN,
        }
        assert [build.path for build in baked(files).builds] == ["Dockerfile"]

    def test_every_target_but_the_templates(self):
        bake = """
            target "docker-metadata-action" {}
            target "_hidden" { args = { A = 0 } }
            target "common" { context = "." }
            /*
            target "gone" {}
            */
            target "app" {
              inherits = ["common", "_hidden"]
              tags = ["app"]
            }
            target "dev" {
              inherits = ["app"]
              args = { A = 1 }
            }
        """
        assert builds({"docker-bake.hcl": bake, "Dockerfile": PLAIN}, "source") == {
            "app-amd64": ("docker-bake.hcl:7",),
            "dev-amd64": ("docker-bake.hcl:11",),
        }

    def test_a_file_that_is_run_from_the_root_with_shared_variables(self):
        files = {
            "shared/versions.hcl": 'CUDA = "12.8"',
            "app/docker-bake.hcl": 'target "a" {\n context = "app"\n args = { CUDA = CUDA }\n}',
            "app/Dockerfile": PLAIN,
        }
        assert builds(files, "dockerfile", "build_args") == {"a-amd64": ("app/Dockerfile", {"CUDA": "12.8"})}

    def test_nothing_of_the_host_is_read_or_written(self, monkeypatch, tmp_path):
        monkeypatch.setenv("SECRET", "hunter2")
        monkeypatch.setenv("HOME", str(tmp_path / "hunter2"))
        bake = f"""
            variable "SECRET" {{ default = "" }}
            target "a" {{
              args = {{ A = SECRET, B = homedir() }}
              secret = ["id=x,src={tmp_path}/absent"]
              ssh = ["default={tmp_path}/absent"]
              output = ["type=tar,dest={tmp_path}/out.tar"]
            }}
        """
        assert builds({"docker-bake.hcl": bake, "Dockerfile": PLAIN}, "build_args") == {
            "a-amd64": ({"A": "", "B": "~"},)
        }
        assert not (tmp_path / "out.tar").exists()

    def test_a_compose_file_under_another_name_includes_nothing(self, tmp_path):
        write_all({"../outside.yaml": "services: {default: {build: {args: {A: hunter2}}}}"})
        reading = baked({"definition": f"include: [{tmp_path}/outside.yaml]"}, files=["definition"])
        assert (reading.builds, len(reading.unread)) == ([], 1)
        assert "hunter2" not in repr(reading)

    def test_an_error_has_its_line(self):
        (unread,) = listed({"docker-bake.hcl": '\n\ntarget "a" {\n tags = [NOPE]\n}'})["unread"]
        assert unread["source"] == "docker-bake.hcl:2"
        assert "NOPE" in json.dumps(unread)
