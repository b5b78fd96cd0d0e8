"""Changes that mend a failing install. Each is offered only after it has been resolved."""

import difflib
import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from packaging.version import Version

from imagegen.findings import Edit, Repair
from imagegen.machine.values import place_of, to_text
from imagegen.managers.python.command.options import Tool
from imagegen.managers.python.command.request import Wanted
from imagegen.managers.python.diagnose.explain import Explanation, other_pythons
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.formats.archives import version_of
from imagegen.managers.python.formats.installed import Inventory
from imagegen.managers.python.resolver.finder import Finder
from imagegen.managers.python.resolver.model import ANY_VERSION, Need, Solution
from imagegen.managers.python.resolver.resolve import Problem, resolve
from imagegen.managers.python.resolver.shelf import host_of, is_ignored

_FIXES_SHOWN = 2
_PINS_TRIED = 6
_TORCH_INDEX = re.compile(r"(.*/whl)/(cu\d+|rocm[\d.]+)")
# An index cannot be asked for near names, so these stand for it.
_WELL_KNOWN = (
    "accelerate bitsandbytes datasets deepspeed diffusers einops fastapi flash-attn gradio "
    "huggingface-hub jupyterlab matplotlib numpy onnxruntime-gpu opencv-python opencv-python-headless "
    "pandas peft pillow pyyaml requests safetensors scikit-image scikit-learn scipy sentencepiece "
    "setuptools tensorboard tensorflow tokenizers torch torchaudio torchvision tqdm transformers triton "
    "uvicorn vllm wandb xformers"
).split()
_BY_MODULE = {"cv2": "opencv-python", "pil": "pillow", "yaml": "pyyaml", "skimage": "scikit-image"}


class Fix(NamedTuple):
    text: str
    repair: Repair | None = None


class _Fixer:
    def __init__(self, problem: Problem, finder: Finder, explanation: Explanation) -> None:
        self._problem, self._request = problem, problem.request
        self._finder = finder
        self._explanation = explanation
        self._place = problem.shelf.around.place

    def _solved(self, problem: Problem | None = None, **changes: Any) -> Solution | None:
        problem = problem or self._problem
        try:
            outcome = resolve(replace(problem, request=replace(problem.request, **changes)), is_trial=True)
        except (Refused, Undecided):
            return None
        if not isinstance(outcome, Solution):
            return None
        unmet = self._explanation.needs[0].name
        return None if unmet in outcome.chosen and outcome.chosen[unmet].is_supposed else outcome

    def _with_option(self, option: str, is_safe: bool = True) -> Fix:
        return Fix(
            f"add {option}", Repair((Edit(*self._place, "install", option, "after"),), is_safe=is_safe)
        )

    def all(self) -> Iterator[Fix]:
        yield from self._newer_pip()
        if need := self._explanation.unmet:
            yield from self._options(need)
            yield from self._indexes(need)
            yield from self._names(need)
        else:
            yield from self._strategy()
        yield from self._pins()
        yield from self._pythons()

    def _newer_pip(self) -> Iterator[Fix]:
        tool, target = self._request.tool, replace(self._problem.target, knows_glibc_tags=True)
        is_old = tool.name == "pip" and tool.is_before("23.2")
        newer = Tool("pip", Version("23.2"))
        if is_old and self._solved(replace(self._problem, target=target), tool=newer, is_legacy=False):
            yield Fix("first run `python3 -m pip install --upgrade pip`")

    def _strategy(self) -> Iterator[Fix]:
        stops_early = self._request.index_strategy == "first-index" and len(self._request.indexes) > 1
        if stops_early and self._solved(index_strategy="unsafe-best-match"):
            yield self._with_option("--index-strategy unsafe-best-match", is_safe=False)

    def _options(self, need: Need) -> Iterator[Fix]:
        request = self._request
        for url in request.indexes:
            host = host_of(url)
            if is_ignored(url, request) and self._solved(trusted_hosts=[*request.trusted_hosts, host]):
                yield self._with_option(f"--trusted-host {shlex.quote(host)}", is_safe=False)
        yield from self._strategy()
        if request.prereleases != "allow" and self._solved(prereleases="allow"):
            yield self._with_option("--pre", is_safe=False)

    def _indexes(self, need: Need) -> Iterator[Fix]:
        index = self._request.index
        if not (found := _TORCH_INDEX.fullmatch(index.rstrip("/"))):
            return
        place = place_of(index, self._place)
        if not need.name.startswith("torch"):
            usual = self._request.usual_index
            if need.parent is None and usual != index and self._solved(index=usual, extra_indexes=[index]):
                yield Fix(f"install {need.name} in a command of its own, or change to --extra-index-url")
            return
        from imagegen.managers.python.index.standin import folders_with

        pins = (version_of(each.pin or "") for each in self._finder.roots if each.name == "torch")
        folders = folders_with(pin) if (pin := next(pins, None)) else []
        others = [f"{found[1]}/{folder}" for folder in reversed(folders) if folder[:2] == found[2][:2]]
        if having := [url for url in others if url != index.rstrip("/") and self._solved(index=url)]:
            names = " or ".join(url.rpartition("/")[2] for url in having)
            repair = Repair((Edit(*place, index, having[0]),), is_safe=False)
            yield Fix(f"take it from PyTorch's index {names}", repair)

    def _names(self, need: Need) -> Iterator[Fix]:
        wanted = need.wanted
        if (
            not wanted
            or need.parent
            or any(source.page.archives for source in self._finder.sources(need.name))
        ):
            return
        if wanted.text.endswith(".txt") and self._problem.shelf.around.files.find(
            self._problem.shelf.around.path(wanted.text)
        ):
            yield Fix(
                f"write -r {to_text(wanted.text)}",
                Repair((Edit(*wanted.place, wanted.text, "-r", "before"),)),
            )
        near = (
            [_BY_MODULE[need.name]]
            if need.name in _BY_MODULE
            else difflib.get_close_matches(need.name, _WELL_KNOWN, 1, 0.8)
        )
        for name in near:
            if name != need.name and self._solved(wanted=self._swapped(wanted, wanted._replace(name=name))):
                yield _rewritten(wanted, re.sub(r"^[\w.-]+", name, wanted.text), f"did you mean {name}?")

    def _swapped(self, old: Wanted, new: Wanted) -> list[Wanted]:
        return [new if each is old else each for each in self._request.wanted]

    def _pins(self) -> Iterator[Fix]:
        """torch is moved last: the rest of an image is built around it."""
        roots = (self._finder.chain(need)[0].wanted for need in self._explanation.needs)
        pinned = list({id(each): each for each in roots if each and each.specifier}.values())
        for wanted in sorted(pinned, key=lambda each: each.name == "torch")[:_PINS_TRIED]:
            free = wanted._replace(specifier=ANY_VERSION, hashes=())
            constraints = [each for each in self._request.constraints if each is not wanted]
            solution = self._solved(
                wanted=self._swapped(wanted, free), constraints=constraints, require_hashes=False
            )
            chosen = solution and solution.chosen.get(wanted.name)
            if chosen and chosen.version and not chosen.is_supposed:
                extras = f"[{','.join(sorted(wanted.extras))}]" if wanted.extras else ""
                text = f"{wanted.name}{extras}=={Version(chosen.version.public)}"
                marker = f" ; {wanted.marker}" if wanted.marker else ""
                yield _rewritten(wanted, text + marker, f"change {to_text(wanted.text)} to {text}")

    def _pythons(self) -> Iterator[Fix]:
        need, target = self._explanation.unmet, self._problem.target
        if need is None:
            return
        archives = [archive for source in self._finder.sources(need.name) for archive in source.page.archives]
        wanted = [
            archive for archive in archives if need.specifier.contains(archive.version, prereleases=True)
        ]
        here = target.release.minor
        nearest = sorted(other_pythons(wanted, target), key=lambda python: abs(int(python[2:]) - here))
        for python in nearest[:4]:
            other = replace(self._problem, target=replace(target, python=python), inventory=Inventory())
            if python != target.minor and self._solved(other):
                yield Fix(f"use Python {python}")
                return


def _rewritten(wanted: Wanted, text: str, advice: str) -> Fix:
    edit = Edit(*wanted.place, wanted.text, text if wanted.is_in_file else shlex.quote(text))
    return Fix(advice, Repair((edit,), is_safe=False))


def fixes(problem: Problem, finder: Finder, explanation: Explanation) -> list[Fix]:
    """The best first."""
    return list(islice(_Fixer(problem, finder, explanation).all(), _FIXES_SHOWN))
