"""The whole job on real input: a real Debian image, and this machine's live, signed Debian sources."""

from tests.check.project import Project
from tests.rig.images import system_image
from tests.rig.tools import debian_sources

INSTALL = "apt-get update && apt-get install -y --no-install-recommends"


def test_check_agrees_with_a_real_build_that_passes_and_one_that_fails(
    engine, debian_root, registry, real_registry, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    project, base = Project(tmp_path, None), f"{real_registry}/debian:bookworm"
    sources = "".join(f"deb {address} {suite} main\n" for address, suite in debian_sources())
    registry.push("debian:bookworm", system_image(sources, root=debian_root))
    engine.docker("pull", f"{registry.host}/debian:bookworm")
    engine.docker("tag", f"{registry.host}/debian:bookworm", base)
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
