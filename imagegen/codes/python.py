"""pip and uv."""

from imagegen.findings import Code, Kind

WHEEL_NOT_FOUND = Code(
    "wheel-not-found",
    Kind.ERROR,
    "The indexes have the package, but no file of this version for this Python, glibc and architecture.",
)
PYTHON_PACKAGE_NOT_FOUND = Code(
    "python-package-not-found", Kind.ERROR, "No index has a package of this name."
)
PYTHON_CONFLICT = Code("python-conflict", Kind.ERROR, "No choice of versions meets all the requirements.")
EXTERNALLY_MANAGED = Code(
    "externally-managed", Kind.ERROR, "pip or uv may not install into this Python, which apt or uv manages."
)
PYTHON_MISSING = Code(
    "python-missing", Kind.ERROR, "The Python, its `pip` or `ensurepip` module, or uv's venv is not there."
)
PIP_USAGE = Code("pip-usage", Kind.ERROR, "This release of pip or uv does not take the command as written.")
BAD_REQUIREMENT = Code(
    "bad-requirement",
    Kind.ERROR,
    "A requirement is malformed, or names a file or a project that is not there.",
)
HASH_MISMATCH = Code(
    "hash-mismatch", Kind.ERROR, "Hashes are required, and a package has no pin, no hash or a wrong one."
)
CANNOT_UNINSTALL = Code(
    "cannot-uninstall", Kind.ERROR, "pip has to replace a package that apt installed, and cannot remove it."
)
UV_LOCK_UNFIT = Code(
    "uv-lock-unfit", Kind.ERROR, "`uv.lock` is missing, or has no file for this Python and platform."
)
PYTHON_UNCHECKED = Code(
    "python-unchecked", Kind.UNCHECKED, "A pip or uv step, or a part of one, could not be decided."
)
TORCH_REPLACED = Code(
    "torch-replaced", Kind.WARNING, "A later command replaces torch with another version or another build."
)
TORCH_CUDA_MISMATCH = Code(
    "torch-cuda-mismatch",
    Kind.WARNING,
    "An extension is compiled with an `nvcc` of another major than torch's.",
)
EXTENSION_UNBUILDABLE = Code(
    "extension-unbuildable",
    Kind.WARNING,
    "A CUDA extension is built without torch, `nvcc` or a compiler, or in an isolated environment.",
)
BOUND_IS_REDIRECT = Code(
    "bound-is-redirect", Kind.WARNING, "The shell takes an unquoted `numpy>=1.26` for a redirect."
)
NO_GPU_IN_BUILD = Code(
    "no-gpu-in-build", Kind.WARNING, "The step asks the GPU what to build for, and a build has none."
)
