"""A repository in the working folder, and what `imagegen list` says of it."""

import json

from tests.generate.workflow.project import imagegen, write

PLAIN = "ARG BASE=scratch\nFROM ${BASE}\n"


def write_all(files):
    for name, text in files.items():
        write(name, text)


def listed(files=None, *arguments):
    write_all(files or {})
    result = imagegen("list", "--format=json", *arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def builds(files=None, *keys):
    """By id, the builds or some of their keys. Nothing may be unread."""
    found = listed(files)
    assert found["unread"] == []
    picked = (lambda build: tuple(build[key] for key in keys)) if keys else dict
    return {build["id"]: picked(build) for build in found["builds"]}


def checked(*arguments):
    result = imagegen("check", "--format=json", *arguments)
    return result.exit_code, json.loads(result.stdout)
