"""Logs."""

from imagegen.findings import Code, Kind

BASE_NEEDED = Code("base-needed", Kind.UNKNOWN, "The log does not name its base image.", settle="`--base`")
NOT_REPRODUCED = Code("not-reproduced", Kind.UNKNOWN, "The log's step does not fail in apt today.")
STEPS_MISSING = Code(
    "steps-missing", Kind.NOTE, "The log does not show the earlier steps.", settle="a whole log"
)
