"""What the table makes of one combination of axis values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from imagegen import codes
from imagegen.findings import Finding, Kind
from imagegen.table import releases
from imagegen.table.facts import Facts, flavor_of, has_flavor, must_fill, release_facts
from imagegen.table.libraries import fitting_builds, newest_build, pick_build, pypi_releases
from imagegen.table.model import AUTO, NONE, Build, Library, Release, Stack, Ubuntu, Wheel
from imagegen.table.rules import Refusal, enforce
from imagegen.table.table import Table
from imagegen.table.versions import minor_of, numbers, satisfies
from imagegen.table.wheels import pick_wheel

DEFAULT_ARCHITECTURE = "amd64"


@dataclass
class Recipe:
    stack: Stack
    ubuntu: Ubuntu
    row: Release | None
    on_vendor: bool
    """On the vendor's image, and not on plain Ubuntu."""
    values: dict[str, str]
    """The axes that the table knows, with defaults filled in and every version exact."""
    facts: Facts
    builds: dict[str, Build] = field(default_factory=dict)
    """The libraries that the image must have, whether or not its base has them."""
    chosen: dict[str, str] = field(default_factory=dict)
    """The libraries whose version is not the default one."""
    wheel: Wheel | None = None
    findings: list[Finding] = field(default_factory=list)
    unlisted: dict[str, str] = field(default_factory=dict)
    """For each axis whose build the table neither has nor rules out, a sentence that says so."""
    python_doubt: Finding | None = None
    """The one of its findings that a real index settles: Ubuntu may lack this Python."""

    @property
    def base(self) -> str:
        return must_fill(self.stack.image, self.facts) if self.on_vendor else f"ubuntu:{self.ubuntu.version}"

    @property
    def python_command(self) -> str | None:
        version = self.values.get("python", NONE)
        if version == NONE:
            return None
        return "python3" if version == self.ubuntu.python else f"python{version}"

    @property
    def python_source(self) -> str:
        """deadsnakes leaves out the Python that is Ubuntu's own."""
        source = self.values.get("python_source", "ubuntu")
        is_own = self.values.get("python", NONE) in (NONE, self.ubuntu.python)
        return "ubuntu" if source == "deadsnakes" and is_own else source

    @property
    def compiler_packages(self) -> list[str]:
        return [f"gcc-{gcc}", f"g++-{gcc}"] if (gcc := self.values.get("gcc")) else []

    @property
    def python_packages(self) -> list[str]:
        """uv is itself installed with Ubuntu's own Python."""
        python = self.python_command and ("python3" if self.python_source == "uv" else self.python_command)
        return [python, f"{python}-venv"] if python else []

    @property
    def tool_packages(self) -> list[str]:
        """What the `gcc` and `python` axes need from Ubuntu."""
        return [*self.compiler_packages, *self.python_packages]


def resolve(table: Table, stack: Stack, asked: Mapping[str, str], on_vendor: bool) -> Recipe:
    """`asked` is normalised, and has one exact release of the stack. Raises Refusal."""
    if asked.get("ubuntu", AUTO) not in (AUTO, releases.LATEST):
        return _resolve_on(table, stack, asked, on_vendor)
    rows = releases.releases_like(table, stack, asked[stack.name])[0]
    ranked = sorted(
        rows, key=lambda row: (row.complete, bool(row.contents), numbers(row.ubuntu)), reverse=True
    )
    recipes, refusals = [], []
    for ubuntu in dict.fromkeys(row.ubuntu for row in ranked) or [max(table.ubuntu, key=numbers)]:
        try:
            recipes.append(_resolve_on(table, stack, {**asked, "ubuntu": ubuntu}, on_vendor))
        except Refusal as refusal:
            refusals.append(refusal)
    if not recipes:
        raise refusals[0]
    return next(filter(_ubuntu_has_tools, recipes), recipes[0])


def _ubuntu_has_tools(recipe: Recipe) -> bool:
    return recipe.ubuntu.packages.issuperset(recipe.tool_packages)


def _resolve_on(table: Table, stack: Stack, asked: Mapping[str, str], on_vendor: bool) -> Recipe:
    version, ubuntu = asked[stack.name], table.ubuntu_release(asked["ubuntu"])
    flavor, arch = asked.get("flavor", stack.flavors[-1]), asked.get("arch", DEFAULT_ARCHITECTURE)
    if flavor not in stack.flavors:
        raise Refusal(f"{stack.title} has the flavors {', '.join(stack.flavors)}, not {flavor}", "flavor")
    _refuse_foreign_libraries(table, stack, asked)
    row = releases.find_row(table, stack, version, ubuntu.version, arch)
    facts = release_facts(stack, version, ubuntu, arch, flavor, row.contents if row else None)
    values = {stack.name: version, "ubuntu": ubuntu.version, "flavor": flavor, "arch": arch}
    recipe = Recipe(stack, ubuntu, row, on_vendor, values, facts)
    for library in stack.libraries.values():
        if library.name in asked or library.default != NONE:
            _add_library(table, recipe, library, asked.get(library.name, library.default))
    if on_vendor:
        releases.require_image(stack, row, recipe.facts, recipe.base)
    _add_wheel(table, recipe, asked)
    _add_python(recipe, asked)
    values |= {axis: value for axis, value in asked.items() if axis in table.axes and axis != "torch_cuda"}
    recipe.findings += _python_remarks(table, recipe)
    try:
        recipe.findings += enforce(table, values)
    except Refusal as refusal:
        # A Python that nobody asked for is Ubuntu's.
        axes = ("ubuntu" if axis == "python" and axis not in asked else axis for axis in refusal.axes)
        raise Refusal(refusal.reason, *axes) from refusal
    for message in recipe.unlisted.values():
        recipe.findings.append(Finding(Kind.NOTE, codes.BEYOND_TABLE, message, fix=releases.UPDATE_HINT))
    recipe.findings += releases.doubts(table, stack, version, ubuntu.version, row, on_vendor)
    return recipe


def _refuse_foreign_libraries(table: Table, stack: Stack, asked: Mapping[str, str]) -> None:
    for other in table.stacks.values():
        for name, library in other.libraries.items():
            if name not in stack.libraries and asked.get(name, NONE) not in (AUTO, NONE):
                raise Refusal(f"{library.title} is for {other.title}, not for {stack.title}", name)


def _add_library(table: Table, recipe: Recipe, library: Library, asked: str) -> None:
    usual, build = _automatic(table, recipe, library)
    value = usual
    if asked == NONE:
        value, build = NONE, None
    elif asked != AUTO or (library.default == NONE and not build):
        picked = pick_build(table, recipe.stack, library, asked, recipe.facts)
        value, build = picked.version, picked
        if not picked.source and "-" not in asked and value != usual:
            release = f"{recipe.stack.title} {minor_of(recipe.facts['version'])}"
            has_wheel = any(satisfies(each, value) for each in pypi_releases(table, library, recipe.facts))
            knowledge = "has only a wheel, and no .deb, of" if has_wheel else "does not have"
            recipe.unlisted[library.name] = (
                f"the table {knowledge} {library.title} {value} for {release}, so a live check decides"
            )
    recipe.values[library.name] = value
    if build:
        recipe.builds[library.name] = build
    if value != (usual if library.default == AUTO else NONE):
        recipe.chosen[library.name] = value
    shipped = recipe.facts.get(library.name)
    if recipe.on_vendor and (value == AUTO or (build and build.deb == shipped)):
        _use_library_image(table, recipe, library)
    recipe.findings += _library_remarks(recipe, library, asked, value)


def _automatic(table: Table, recipe: Recipe, library: Library) -> tuple[str, Build | None]:
    """What `auto` comes to. It stays `auto` where the vendor's image has a version that is not known."""
    facts, row = recipe.facts, recipe.row
    if not has_flavor(recipe.stack, library, facts["flavor"]):
        return NONE, None
    build: Build | None
    if library.name in facts:
        build = Build(library.name, facts[library.name], facts["version"])
        return build.version, build
    undescribed = not row or not (row.complete or library.name in row.contents)
    has_image = not library.image_tag or _image_tag(row, library)
    if recipe.on_vendor and library.default == AUTO and has_image and (undescribed or library.image_tag):
        return AUTO, None
    build = newest_build(fitting_builds(table, library, facts["version"]), facts)
    return build.version if build else NONE, build


def _image_tag(row: Release | None, library: Library) -> str | None:
    """How this release spells the library in its tags, such as `cudnn8`."""
    if row is None:
        return library.image_tag
    tags = (variant.rpartition("-")[0] for variant in row.images if variant.startswith(library.image_tag))
    return next(tags, None)


def _use_library_image(table: Table, recipe: Recipe, library: Library) -> None:
    row, flavor = recipe.row, flavor_of(recipe.facts["variant"])
    tag = _image_tag(row, library)
    if row is None:
        like = releases.releases_like(table, recipe.stack, recipe.facts["version"])
        tag = next(filter(None, (_image_tag(each, library) for rows in like for each in rows)), tag)
    if library.image_tag and tag:
        variant = f"{tag}-{flavor}"
        if not (row and row.complete) or variant in row.images:
            version, arch = recipe.facts["version"], recipe.facts["arch"]
            contents = row.contents if row else None
            recipe.facts = release_facts(recipe.stack, version, recipe.ubuntu, arch, variant, contents)


def _library_remarks(recipe: Recipe, library: Library, asked: str, value: str) -> Iterator[Finding]:
    if value != NONE or not has_flavor(recipe.stack, library, recipe.facts["flavor"]):
        return
    if asked == AUTO:
        release = f"{recipe.stack.title} {minor_of(recipe.facts['version'])}"
        message = f"the table knows no {library.title} for {release}, so the image has none"
        yield Finding(Kind.WARNING, codes.FACT_MISSING, message, fix=releases.UPDATE_HINT)
    elif recipe.on_vendor and not library.image_tag and library.name in recipe.facts:
        message = f"`{library.name}: none` installs nothing, but {recipe.base} has {library.title} already"
        yield Finding(
            Kind.NOTE, codes.IN_BASE_IMAGE, message, fix="use `base: ubuntu` for an image without it"
        )


def _add_wheel(table: Table, recipe: Recipe, asked: Mapping[str, str]) -> None:
    torch, built_for = asked.get("torch", NONE), asked.get("torch_cuda")
    if torch == NONE:
        recipe.values |= {"torch": NONE} if "torch" in asked else {}
        return
    if built_for and recipe.stack.name != "cuda":
        raise Refusal(f"`torch_cuda` is for CUDA, not for {recipe.stack.title}", "torch_cuda")
    recipe.wheel = wheel = pick_wheel(table, recipe.stack, torch, recipe.facts, built_for)
    recipe.values["torch"] = wheel.torch
    if not wheel.source:
        knowledge = f"does not have torch {wheel.torch}"
        if wheel.torch in table.on_pypi("torch"):
            knowledge = f"has torch {wheel.torch} from PyPI, but no build of it"
        release = f"{recipe.stack.title} {wheel.built_for}"
        recipe.unlisted["torch"] = f"the table {knowledge} for {release}, so a live check decides"
    if not built_for:
        return
    recipe.values["torch_cuda"] = minor_of(wheel.built_for)
    if numbers(wheel.built_for)[:1] != numbers(recipe.facts["version"])[:1]:
        message = (
            f"torch {wheel.torch} from {wheel.folder} brings its own CUDA libraries, but no extension "
            f"for it can be compiled with CUDA {recipe.facts['major']}"
        )
        recipe.findings.append(Finding(Kind.NOTE, codes.COMPATIBILITY_RULE, message))


def _add_python(recipe: Recipe, asked: Mapping[str, str]) -> None:
    python = asked.get("python", NONE)
    if not recipe.wheel and python == NONE:
        recipe.values |= {"python": NONE} if "python" in asked else {}
        return
    if python in (AUTO, NONE) and not (python := recipe.ubuntu.python):
        raise Refusal(f"the table does not know the Python of Ubuntu {recipe.ubuntu.version}", "python")
    recipe.values["python"] = python


def _python_remarks(table: Table, recipe: Recipe) -> Iterator[Finding]:
    python, ubuntu = recipe.values.get("python", NONE), recipe.ubuntu
    if python in (NONE, ubuntu.python) or recipe.python_source != "ubuntu":
        return
    home = next((row.version for row in table.ubuntu.values() if row.python == python), None)
    fix = (f"Ubuntu {home} has it; or " if home else "") + "set `python_source` to deadsnakes or uv"
    if python in ubuntu.unreleased:
        message = f"Ubuntu {ubuntu.version}'s Python {python} is {ubuntu.unreleased[python]}"
        yield Finding(Kind.WARNING, codes.COMPATIBILITY_RULE, message, fix=fix)
    elif f"python{python}-venv" not in ubuntu.packages:
        message = f"Python {python} is not Ubuntu {ubuntu.version}'s own, and may not be in its archive"
        recipe.python_doubt = Finding(Kind.WARNING, codes.FACT_MISSING, message, fix=fix)
        yield recipe.python_doubt
