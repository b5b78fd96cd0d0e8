"""The keys by which a selector chooses a build, and by which a report names it."""

from imagegen.check.model import Build
from imagegen.machine.marked import shown
from imagegen.matrix.values import flatten


def selector_values(build: Build) -> dict[str, str]:
    """The most telling first. A matrix value wins over any other of its name."""
    values = flatten(build.values)
    others = {
        "platform": build.platform,
        "arch": build.platform.split("/")[1],
        "dockerfile": build.path,
        **({"target": build.target} if build.target else {}),
        **{name: shown(value) for name, value in build.build_args.items() if value is not None},
    }
    return values | others | values
