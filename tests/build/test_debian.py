"""The whole job on real input: a real Debian image, and a loopback copy of Debian's signed archive."""

from tests.check.project import Project

INSTALL = "apt-get update && apt-get install -y --no-install-recommends"


def test_check_agrees_with_a_real_build_that_passes_and_one_that_fails(
    engine, whole_world, real_registry, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    project, base = Project(tmp_path, None), f"{real_registry}/debian:bookworm"
    engine.docker("pull", f"{whole_world.registry.host}/debian:12")
    engine.docker("tag", f"{whole_world.registry.host}/debian:12", base)
    engine.docker("push", base)

    def check(dockerfile):
        project.write({"Dockerfile": dockerfile})
        with monkeypatch.context() as without_engine:
            without_engine.setenv("DOCKER_HOST", f"unix://{tmp_path}/no-engine")
            return project.cell("check", "-f", "Dockerfile")

    passing = f"FROM {base}\nRUN {INSTALL} jq make file\n"
    cell, built = check(passing), engine.build(passing)
    assert built.ok, built.log
    assert (cell["verdict"], cell["evidence"]) == ("ok", "live")
    assert cell["packages"] == dict(engine.packages(built.image).items() - engine.packages(base).items())
    assert cell["packages"].keys() > {"jq", "libjq1", "libmagic1"}

    # Both packages exist, and neither can be installed beside the other.
    failing = f"FROM {base}\nRUN {INSTALL} make make-guile\n"
    cell, built = check(failing), engine.build(failing)
    assert (cell["verdict"], cell["evidence"], built.ok) == ("fail", "live", False)
    assert "make-guile : Conflicts: make" in built.log
    assert "make-guile" in cell["findings"][0]["message"]
