"""How a build context is spelled: as a folder, an address, an image or another build."""

import re

from imagegen.machine.values import is_known

IMAGE_CONTEXT = "docker-image://"
REMOTE = re.compile(r"[\w+-]+://|git@|github\.com/")
ANOTHER_BUILD = re.compile(r"(?:target|service):(.+)")


def is_local(context: str) -> bool:
    return not (REMOTE.match(context) or ANOTHER_BUILD.match(context)) and is_known(context)
