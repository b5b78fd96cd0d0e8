"""Lists of GPU targets, as PyTorch (`8.0;9.0+PTX`), CMake (`80-real;90`) and nvcc (`sm_90`) spell them."""

import re

_NVIDIA = re.compile(r"(?:sm_?|compute_)?(\d{1,2})\.?(\d)([a-z]?)(\+ptx|-real|-virtual)?", re.ASCII)
_PTX = "+PTX"


def normal_targets(text: str) -> list[str]:
    """In PyTorch's spelling. What is no NVIDIA target, such as gfx90a, stays as it is."""
    targets = []
    for word in re.findall(r"[^;,\s]+", text.lower()):
        # Two numbers alone are a target without its dot: 90 is 9.0, and 100 is 10.0.
        if match := _NVIDIA.fullmatch(word):
            word = f"{match[1]}.{match[2]}{match[3]}{_PTX if match[4] in ('+ptx', '-virtual') else ''}"
        targets.append(word)
    return list(dict.fromkeys(targets))


def without_ptx(target: str) -> str:
    return target.removesuffix(_PTX)


def cmake_targets(text: str) -> str:
    """For CUDAARCHS, where a bare number also embeds PTX."""
    return ";".join(
        without_ptx(target).replace(".", "") + ("" if target.endswith(_PTX) else "-real")
        for target in normal_targets(text)
    )
