"""The `mirrors` key of a matrix file or of the settings."""

from dataclasses import replace

from imagegen.document import Node
from imagegen.errors import InputError
from imagegen.net.mirrors import parse_mirror


def read_mirrors(node: Node) -> list[Node]:
    mirrors = []
    for item in node.items():
        if isinstance(item.value, dict):
            mirrors += [replace(to, value=f"{origin}={to.text()}") for origin, to in item.value.items()]
        else:
            mirrors.append(item)
    for mirror in mirrors:
        try:
            parse_mirror(mirror.text())
        except InputError as error:
            raise mirror.error(error.cause) from error
    return mirrors
