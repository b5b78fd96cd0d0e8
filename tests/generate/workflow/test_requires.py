import json

import pytest

from tests.generate.workflow.project import imagegen, write


@pytest.mark.parametrize(
    ("required", "options", "code", "findings"),
    [
        (["{url}/there", "{registry}/plain:1"], [], 0, []),
        (["{url}/there", "{url}/gone"], [], 1, [("requirement-missing", 5)]),
        (["{registry}/plain:2"], [], 1, [("requirement-missing", 4)]),
        (["{url}/there"], ["--offline"], 3, [("requirement-unchecked", 4)]),
    ],
)
def test_check_verifies_what_the_jobs_require(world, server, required, options, code, findings):
    server.files["/there"] = b"data"
    write("Dockerfile", "FROM scratch")
    lines = "".join(f"- {item.format(url=server.url, registry=world.registry.host)}\n" for item in required)
    write("m.yaml", f"dockerfile: Dockerfile\nmatrix: {{n: 1}}\nrequires:\n{lines}")
    result = imagegen("check", "m.yaml", "--format", "json", *options)
    (cell,) = json.loads(result.stdout)["cells"]
    assert (result.exit_code, [(found["code"], found["line"]) for found in cell["findings"]]) == (
        code,
        findings,
    )
