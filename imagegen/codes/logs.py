"""Logs."""

from imagegen.findings import Code, Kind

DISK_FULL = Code("disk-full", Kind.ERROR, "The builder ran out of disk.")
OUT_OF_MEMORY = Code("out-of-memory", Kind.ERROR, "A process was killed, most often for lack of memory.")
EXEC_FORMAT = Code("exec-format", Kind.ERROR, "A program is built for another processor than the builder's.")
NETWORK_FAILURE = Code("network-failure", Kind.ERROR, "The build could not reach or trust a server.")
REGISTRY_REFUSED = Code("registry-refused", Kind.ERROR, "A registry refused the build a pull or a push.")
FILE_NOT_FOUND = Code(
    "file-not-found", Kind.ERROR, "A file, a folder or a library that a step needs is absent."
)
APT_FAILED = Code(
    "apt-failed", Kind.ERROR, "The log shows an error of apt or dpkg that has no code of its own."
)
PIP_FAILED = Code("pip-failed", Kind.ERROR, "The log shows an error of pip or uv.")
CONDA_FAILED = Code("conda-failed", Kind.ERROR, "The log shows an error of conda or mamba.")
PYTHON_ERROR = Code("python-error", Kind.ERROR, "A Python program raised an exception.")
COMPILE_ERROR = Code("compile-error", Kind.ERROR, "A compiler, a linker or a build system stopped.")
GPU_TARGET_REFUSED = Code("gpu-target-refused", Kind.ERROR, "The GPU compiler does not know a target.")
TOOLKIT_MISMATCH = Code(
    "toolkit-mismatch", Kind.ERROR, "nvcc is absent, or does not go with the host compiler or with torch."
)
NEEDS_GPU = Code("needs-gpu", Kind.ERROR, "A step looks for a GPU or its driver, which no build has.")
BASE_NEEDED = Code(
    "base-needed",
    Kind.NOTE,
    "The log does not name its base image, so no deeper cause was sought.",
    "`--base`",
)
NOT_REPRODUCED = Code("not-reproduced", Kind.NOTE, "The check does not find the log's failure today.")
STEPS_MISSING = Code(
    "steps-missing", Kind.NOTE, "The log does not show the earlier steps.", settle="a whole log"
)
