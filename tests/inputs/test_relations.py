from imagegen.check.model import Build
from imagegen.inputs.relations import related
from imagegen.machine.values import unknown

COMMIT, RUN = unknown("the commit"), unknown("the run's number")


def build(name, text="FROM scratch", *tags, source="ci.yml:1", **fields):
    return Build(name, text, f"{name}.Dockerfile", tags=tags, source=source, **fields)


def child(base, **fields):
    return build("child", "ARG BASE\nFROM $BASE", build_args={"BASE": base}, **fields)


def needs(*builds):
    return {each.id: each.needs for each in related(builds) if each.needs}


def test_a_tag_matches_however_it_is_spelled():
    assert needs(child("docker.io/library/core:latest"), build("a", "FROM scratch", "core")) == {
        "child": ["a"]
    }


def test_the_same_unknown_matches_and_another_does_not():
    parent = build("a", "FROM scratch", f"acme/core:{COMMIT}-x")
    assert needs(parent, child(f"acme/core:{COMMIT}-x")) == {"child": ["a"]}
    assert needs(parent, child(f"acme/core:{RUN}-x")) == {}


def test_a_digest_that_is_written_out_is_of_an_older_image():
    parent = build("a", "FROM scratch", "acme/core:1")
    assert needs(parent, child(f"acme/core:1@sha256:{'0' * 64}")) == {}
    assert needs(parent, child(f"acme/core:1@sha256:{RUN}")) == {"child": ["a"]}


def test_copies_mounts_and_image_contexts_in_needed_stages():
    text = "FROM d AS unused\nFROM named\nCOPY --from=a x /\nRUN --mount=from=b,target=/b true"
    parents = [build(name, "FROM scratch", name) for name in "abcd"]
    assert needs(*parents, build("child", text, contexts={"named": "docker-image://c"})) == {
        "child": ["c", "a", "b"]
    }


def test_a_parent_is_of_the_same_platform():
    assert needs(build("a", "FROM scratch", "core", platform="linux/arm64"), child("core")) == {}


def test_a_build_on_its_own_tag_is_nobodys_parent():
    assert needs(build("a", "FROM nginx", "nginx"), child("nginx")) == {}


def test_a_circle_is_cut():
    assert needs(build("a", "FROM b", "a"), build("b", "FROM a", "b")) == {"a": ["b"]}


def test_each_job_of_a_matrix_has_its_own_local_tag():
    parents = [build(f"a{v}", "FROM scratch", "core", values={"v": v}) for v in "12"]
    found = related([*parents, child("core", values={"v": "1"}), child("core", values={"v": "2"})])
    assert [each.needs for each in found[2:]] == [["a1"], ["a2"]]


def test_a_script_that_reuses_a_tag_means_the_last_one():
    builds = [
        build("a", "FROM scratch", "core"),
        child("core"),
        build("b", "FROM scratch", "core"),
        child("core"),
    ]
    assert needs(*builds) == {"child": ["a"], "child-2": ["b"]}


def test_a_tag_that_several_jobs_push_links_nothing():
    parents = [build(f"a{v}", "FROM scratch", "core", values={"v": v}) for v in "12"]
    assert needs(*parents, child("core", source="other.yml:1")) == {}


def test_two_events_that_differ_only_in_their_tags_are_one_family():
    builds = [
        each for tag in ("core:main", "core:pr") for each in (build("a", "FROM scratch", tag), child(tag))
    ]
    parent, only_child = related(builds)
    assert parent.tags == ("core:main", "core:pr")
    assert list(only_child.parents.values()) == [parent]
