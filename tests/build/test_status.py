"""The lines that show a build's progress."""

from imagegen.build.status import Status


def test_a_line_that_is_cut_says_so(capsys):
    with Status() as status:
        status.show("cell", "verifying")
        status.show("cell", "pushing registry.example.com/acme/cuda:12.8.1-cudnn-runtime-ubuntu24.04-amd64")
    assert capsys.readouterr().err.splitlines() == [
        "cell: verifying",
        "cell: pushing registry.example.com/acme/cuda:12.8.1-cudnn-runtime-ubuntu24.…",
    ]
