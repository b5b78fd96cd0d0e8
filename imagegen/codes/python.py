"""pip and uv."""

from imagegen.findings import Code, Kind

WHEEL_NOT_FOUND = Code(
    "wheel-not-found", Kind.ERROR, "PyTorch's index has no wheel for this version, Python and architecture."
)
