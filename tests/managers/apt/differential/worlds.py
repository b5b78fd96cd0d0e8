"""Made-up systems: repositories shaped like NVIDIA's, and small tangles of every kind of relation."""

from random import Random

from imagegen.managers.apt.cache.package_version import architectures_of
from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.managers.apt.solver.selection import Selection
from tests.managers.apt.differential.scenario import Repository, Scenario, index_of, status_of

_DISTRO = [
    "libc6 2.35-0ubuntu3 ; Priority: required",
    "bash 5.1-6 ; Essential: yes ; Priority: required ; Pre-Depends: libc6 (>= 2.34)",
    "gcc 4:11.2.0-1 ; Depends: libc6 ; Provides: c-compiler",
    "clang 1:14.0-55 ; Depends: libc6 ; Provides: c-compiler",
    "dkms 2.8.7-2 ; Depends: gcc | c-compiler",
    "ocl-icd-libopencl1 2.2.14-3 ; Provides: libopencl1 ; Conflicts: libopencl1 ; Replaces: libopencl1",
    "nvidia-cuda-toolkit 11.5.1-1 ; Depends: gcc | clang, libopencl1 ; Recommends: libcuda1",
    "libnccl2 2.18.3-1 ; Depends: libc6",
    "libnccl-dev 2.18.3-1 ; Depends: libnccl2 (= 2.18.3-1)",
    "libnvidia-compute-535 535.183.01-0ubuntu0.22.04.1 ; Provides: libcuda1 ; Conflicts: libcuda1",
]


def _gpu_release(minor: int, patch: int, rng: Random) -> list[str]:
    """The packages of one CUDA release, and the libraries built for it. The edges are reconstructed."""
    suffix, cuda = f"12-{minor}", f"12.{minor}.{patch}-1"
    nccl, cudnn = f"2.{17 + minor + patch}.5-1+cuda12.{minor}", f"9.{minor}.{patch}.70-1"
    rt, driver = f"10.{minor // 2}.{patch}-1+cuda12.{minor}", 525 + 5 * minor
    compute = f"{driver}.{54 + patch}.03-0ubuntu1"
    runtime = f"libcudnn9-cuda-12 (= {cudnn})"
    lines = [
        f"cuda-toolkit-config-common {cuda} ; Architecture: all",
        f"cuda-cudart-{suffix} {cuda} ; Depends: cuda-toolkit-config-common, libc6",
        f"cuda-nvcc-{suffix} {cuda} ; Depends: cuda-cudart-{suffix} (>= {cuda[:-2]}), gcc | c-compiler",
        f"libcublas-{suffix} {cuda} ; Depends: cuda-toolkit-config-common ; Provides: libcublas.so.12",
        f"libcublas-dev-{suffix} {cuda} ; Depends: libcublas-{suffix} (>= {cuda[:-2]})",
        f"cuda-toolkit-{suffix} {cuda} ; Depends: cuda-nvcc-{suffix} (>= {cuda[:-2]}), "
        f"libcublas-dev-{suffix} (>= {cuda[:-2]})",
        f"cuda {cuda} ; Depends: cuda-toolkit-{suffix} (>= {cuda[:-2]}), cuda-drivers (>= {driver})",
        f"cuda-drivers {compute} ; Depends: nvidia-driver-{driver} (= {compute})",
        f"nvidia-driver-{driver} {compute} ; Depends: libnvidia-compute-{driver} (= {compute}), dkms",
        f"libnvidia-compute-{driver} {compute} ; Provides: libcuda1 ; Conflicts: libcuda1",
        f"libnccl2 {nccl} ; Depends: libc6 (>= 2.17)",
        f"libnccl-dev {nccl} ; Depends: libnccl2 (= {nccl})",
        f"libcudnn9-cuda-12 {cudnn} ; Provides: libcudnn9",
        f"libcudnn9-headers-cuda-12 {cudnn} ; Breaks: libcudnn9-dev-cuda-12 (<< {cudnn})",
        f"libcudnn9-dev-cuda-12 {cudnn} ; Depends: {runtime}, libcudnn9-headers-cuda-12 (= {cudnn}) ; "
        "Conflicts: libcudnn8-dev",
        f"libcudnn9-static-cuda-12 {cudnn} ; Depends: libcudnn9-dev-cuda-12 (= {cudnn})",
        f"cudnn9-cuda-{suffix} {cudnn} ; Depends: {runtime}, libcudnn9-static-cuda-12 (= {cudnn})",
        f"cudnn9-cuda-12 {cudnn} ; Depends: cudnn9-cuda-{suffix} (>= {cudnn[:-2]})",
        f"libnvinfer10 {rt} ; Depends: libcublas.so.12 | libcublas-{suffix} ; Recommends: libcudnn9",
        f"libnvinfer-dev {rt} ; Depends: libnvinfer10 (= {rt}), libcudnn9-dev-cuda-12 | libcudnn8-dev",
        f"tensorrt {rt} ; Depends: libnvinfer10 (= {rt}), libnvinfer-dev (= {rt})",
    ]
    if rng.random() < 0.3:
        old = f"8.9.{minor}.{patch}-1+cuda12.{minor}"
        lines += [f"libcudnn8 {old}", f"libcudnn8-dev {old} ; Depends: libcudnn8 (= {old})"]
        lines.append(f"libcudnn9-cuda-11 {cudnn} ; Provides: libcudnn9")
    return [f"{line} ; Priority: optional" for line in lines]


def nvidia_shaped(rng: Random) -> Scenario:
    minors = sorted(rng.sample(range(9), rng.randint(2, 4)))
    releases = [_gpu_release(minor, patch, rng) for minor in minors for patch in range(rng.randint(1, 2))]
    installed = _sound(
        [*_DISTRO[:2], *(line for line in rng.choice(releases) + _DISTRO[2:6] if rng.random() < 0.7)]
    )
    vendor = Repository(index_of(line for lines in releases for line in lines), "NVIDIA", "cuda")
    pins = [
        "Package: *\nPin: release l=NVIDIA\nPin-Priority: 600\n",
        "Package: *\nPin: origin nvidia.test\nPin-Priority: 400\n",
        f"Package: libnccl*\nPin: version *+cuda12.{rng.choice(minors)}\n"
        f"Pin-Priority: {rng.choice([600, 1001])}\n",
        f"Package: /cudnn9/\nPin: version 9.{rng.choice(minors)}.*\n"
        f"Pin-Priority: {rng.choice([990, 1001])}\n",
        "Package: nvidia-* libnvidia-*\nPin: release o=NVIDIA\nPin-Priority: -1\n",
    ]
    return _scenario(rng, (Repository(index_of(_DISTRO)), vendor), installed, pins, hold_rate=0.2)


def tangled(rng: Random) -> Scenario:
    names = [
        f"{rng.choice(['lib', 'py', 'x', ''])}{letter}{rng.randint(1, 99)}"
        for letter in "abcdefghijklmnopqrst"
    ]
    foreign = ("i386",) if rng.random() < 0.1 else ()
    suites: dict[str, list[str]] = {"stable": [], "updates": [], "backports": []}
    for name in names:
        traits = [f"Priority: {rng.choice(['optional'] * 5 + ['important', 'standard', 'extra'])}"]
        traits += ["Essential: yes"] * (rng.random() < 0.03)
        traits += [f"Provides: virtual{rng.randint(1, 3)}{rng.choice(['', '', ' (= 2)'])}"] * (
            rng.random() < 0.3
        )
        traits += [f"Multi-Arch: {rng.choice(['same', 'same', 'foreign', 'no'])}"] if foreign else []
        relations = _relations(rng, [other for other in names if other != name])
        for version, (suite, chance) in enumerate(zip(suites, (0.95, 0.45, 0.2), strict=True), 1):
            if rng.random() < 0.5:
                relations = _relations(rng, [other for other in names if other != name])
            if rng.random() < chance:
                line = " ; ".join([f"{name} {version}", *traits, *relations])
                suites[suite] += [line, *(f"{line} ; Architecture: {each}" for each in foreign)]
    repositories = tuple(
        Repository(index_of(lines), suite=suite, not_automatic=suite == "backports")
        for suite, lines in suites.items()
    )
    installed = _sound([line for line in suites["stable"] if rng.random() < 0.7 and "i386" not in line])
    pins = [
        f"Package: *\nPin: release a={rng.choice(list(suites))}\n"
        f"Pin-Priority: {rng.choice([50, 700, 1001])}\n",
        f"Package: {rng.choice(names)}\nPin: version {rng.randint(1, 3)}\n"
        f"Pin-Priority: {rng.choice([-1, 900])}\n",
    ]
    return _scenario(rng, repositories, installed, pins, hold_rate=0.08, foreign=foreign)


def _relations(rng: Random, others: list[str]) -> list[str]:
    def relation(signs: list[str]) -> str:
        name = f"virtual{rng.randint(1, 3)}" if rng.random() < 0.12 else rng.choice(others)
        sign = rng.choice(signs)
        return f"{name} ({sign})" if sign else name

    def clause() -> str:
        signs = [""] * 8 + [">= 1", ">= 1", ">= 2", "= 1", "= 2", "<< 2"]
        return " | ".join(relation(signs) for _ in range(rng.choice([1, 1, 1, 2, 2, 3])))

    fields = {
        "Depends": [clause() for _ in range(rng.choice([0, 0, 1, 1, 2, 3]))],
        "Recommends": [clause() for _ in range(rng.choice([0, 0, 0, 1]))],
        "Conflicts": [relation(["", "", "<< 2"])] * (rng.random() < 0.15),
        "Breaks": [relation(["<< 2", "<< 2", "<< 3"])] * (rng.random() < 0.15),
    }
    return [f"{name}: {', '.join(clauses)}" for name, clauses in fields.items() if clauses]


def _sound(lines: list[str]) -> list[str]:
    """Without the packages that could not be installed beside the rest."""
    index, architectures = PackageIndex(index_of(lines)), architectures_of("amd64", ())
    nodes = {line: architectures.node(index.find(line.split()[0])[0]) for line in lines}
    selection = Selection(nodes.values())
    while broken := next((node for node in selection.nodes.values() if not selection.supports(node)), None):
        selection.put(broken.key, None)
    return [line for line, node in nodes.items() if node.key in selection.nodes]


def _scenario(
    rng: Random,
    repositories: tuple[Repository, ...],
    installed: list[str],
    pins: list[str],
    hold_rate: float,
    foreign: tuple[str, ...] = (),
) -> Scenario:
    status = status_of(f"{line} ; hold" if rng.random() < hold_rate else line for line in installed)
    auto = tuple(line.split()[0] for line in installed if rng.random() < 0.4)
    preferences = "\n".join(pin for pin in pins if rng.random() < 0.15)
    return Scenario(repositories, status, auto, preferences, foreign)
