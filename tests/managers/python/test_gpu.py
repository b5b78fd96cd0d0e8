"""Warnings for steps that pip accepts, and that give the wrong GPU stack."""

import pytest

from imagegen.findings import Kind
from imagegen.net.network import Network
from tests.managers.python import model
from tests.rig.python_index import publish

PYPI = [
    "torch-2.4.0-py3-none-any.whl ; Requires-Dist: nvidia-nccl-cu12",
    "torch-2.8.0-py3-none-any.whl ; Requires-Dist: nvidia-nccl-cu12",
    "nvidia_nccl_cu12-2-py3-none-any.whl",
    "xformers-1-py3-none-any.whl ; Requires-Dist: torch==2.8.0",
    "flash_attn-2.8.tar.gz ; Requires-Dist: torch",
    "numpy-2-py3-none-any.whl",
]
BUILDS = [f"torch-2.4.0+{build}-py3-none-any.whl" for build in ("cu118", "cu124", "cpu")]
SETUP = "from torch.utils.cpp_extension import CUDAExtension\nsetup(ext_modules=[CUDAExtension('x', [])])\n"
DEVEL = dict.fromkeys(("/usr/bin/g++", "/usr/local/cuda/bin/nvcc"), model.PROGRAM)
CU118, CU124, CPU = (f"pip install torch==2.4.0+{build} -i $TORCH" for build in ("cu118", "cu124", "cpu"))


@pytest.fixture
def warnings(server):
    variables = {
        "PIP_INDEX_URL": publish(server, "simple", PYPI),
        "TORCH": publish(server, "t", BUILDS),
        "CUDA_VERSION": "12.4.1",
    }

    def run(script, files):
        outcome = model.run(
            script, model.debian(files={"/app/setup.py": SETUP, **files}), Network(), variables
        )
        assert outcome.verdict != "fail"
        return [f"{each.code}: {each.message}" for each in outcome.findings(Kind.WARNING)]

    return run


@pytest.mark.parametrize(
    ("script", "files", "expected"),
    [
        (
            f"{CU124}; pip install xformers",
            {},
            ["torch-replaced: this replaces torch 2.4.0+cu124, from line 1, with torch 2.8.0"],
        ),
        (f"{CU118}; pip install -U torch", {}, ["torch-replaced"]),
        (f"{CU124}; {CPU}", {}, ["torch-replaced"]),
        ("pip install torch==2.4.0; pip install torch==2.8.0", {}, []),
        (f"{CU124}; pip install torch numpy", {}, []),
        (f"{CU124}; pip install flash-attn --no-build-isolation", DEVEL, []),
        (f"{CU124}; pip install flash-attn", DEVEL, ["in an isolated environment"]),
        ("pip install torch flash-attn --no-build-isolation", DEVEL, ["torch, which is not installed yet"]),
        (f"{CU124}; pip install flash-attn --no-build-isolation", {}, ["no nvcc", "no C++ compiler"]),
        (f"{CU118}; pip install flash-attn --no-build-isolation", DEVEL, ["torch-cuda-mismatch"]),
        (f"{CU118}; pip install numpy", DEVEL, []),
        (
            f"{CU124}; pip install git+https://github.com/Dao-AILab/flash-attention.git@v2",
            DEVEL,
            ["isolated"],
        ),
        (f"{CU124}; pip install --no-build-isolation .", DEVEL, ["no TORCH_CUDA_ARCH_LIST"]),
        (f"{CU124}; python3 setup.py install", DEVEL, ["no TORCH_CUDA_ARCH_LIST"]),
        (f"{CU124}; TORCH_CUDA_ARCH_LIST=9.0 pip install --no-build-isolation .", DEVEL, []),
        ("cmake -B build -DCMAKE_CUDA_ARCHITECTURES=native", DEVEL, ["no-gpu-in-build"]),
        ("cmake -B build -DCMAKE_CXX_FLAGS=-march=native", DEVEL, []),
        ("pip install numpy>=1.26", {}, ["bound-is-redirect: the shell takes >=1.26"]),
        ("pip install 'numpy>=1.26' > pip.log", {}, []),
    ],
)
def test_warns_only_where_there_is_cause(warnings, script, files, expected):
    found = warnings(script, files)
    assert len(found) == len(expected), found
    assert all(part in message for part, message in zip(expected, found, strict=True)), found
