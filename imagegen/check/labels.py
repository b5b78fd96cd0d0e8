"""The keys by which a selector chooses a build, and by which a report names it."""

from collections import Counter
from pathlib import Path

from imagegen.check.model import Build
from imagegen.machine.values import is_known
from imagegen.matrix.values import flatten


def naming_values(build: Build) -> dict[str, str]:
    """The most telling first. `image.cuda` is `cuda`, unless another key ends alike."""
    values = flatten(build.values)
    ends = {key: key.rpartition(".")[2] for key in values}
    counts = Counter(ends.values())
    own = {end if counts[end] == 1 and not end.isdigit() else key: values[key] for key, end in ends.items()}
    others = {
        "dockerfile": build.path,
        "platform": build.platform,
        **({"workflow": Path(build.workflow).name} if build.workflow else {}),
        **({"target": build.target} if build.target else {}),
        **{name: value for name, value in build.build_args.items() if value is not None and is_known(value)},
    }
    return own | others | own


def selector_values(build: Build) -> dict[str, str]:
    return {
        "id": build.id,
        **({"matrix": Path(build.matrix).stem} if build.matrix else {}),
        "arch": build.platform.split("/")[1],
        **naming_values(build),
        **flatten(build.values),
    }
