"""Matrix files and the table."""

from imagegen.findings import Code, Kind

REQUIREMENT_MISSING = Code("requirement-missing", Kind.ERROR, "A URL or an image under `requires:` is gone.")
COMPATIBILITY_RULE = Code(
    "compatibility-rule",
    Kind.WARNING,
    "A GPU target, GCC or driver does not fit this CUDA. In a matrix, it drops the cell.",
)
FACT_MISSING = Code("fact-missing", Kind.WARNING, "The table has no fact to judge a value by.")
BEYOND_TABLE = Code(
    "beyond-table", Kind.NOTE, "The table neither has this version nor rules it out, so a live check decides."
)
NEWER_RELEASE = Code(
    "newer-release",
    Kind.NOTE,
    "The registry has a newer release than the table gives `latest`, a prefix or a range.",
)
IN_BASE_IMAGE = Code("in-base-image", Kind.NOTE, "`nccl: none` was asked for, and the base has NCCL anyway.")
REQUIREMENT_UNCHECKED = Code(
    "requirement-unchecked", Kind.UNKNOWN, "Something under `requires:` could not be asked for."
)
