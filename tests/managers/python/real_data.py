"""The check beside real pip on real data, which is served on loopback.

python -m tests.managers.python.real_data wheels FOLDER REQUIREMENT...   wheels that `pip download` fetched
python -m tests.managers.python.real_data page PAGE.html.xz PYTHON...    a saved copy of PyTorch's torch page
"""

import lzma
import platform
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from imagegen.net.cache import Cache
from imagegen.net.network import Network
from tests.managers.python import model
from tests.managers.python.differential.real import Real, unpacked
from tests.managers.python.differential.run import modelled
from tests.managers.python.differential.worlds import Command
from tests.rig.python_index import publish, real_release
from tests.rig.server import Server

REQUIREMENTS = ("torch", "torch==2.4.0", "torch==2.7.1+cu128", "torch<2.1", "torch==1.13.1+cu117")


def _network():
    return Network(cache=Cache(Path("/dev/null/cache")))


def wheels(server, folder, *requirements):
    """All the requirements together, and then each alone."""
    server.takes_ranges = True
    index = publish(server, "simple", map(real_release, Path(folder).glob("*.whl")))
    with tempfile.TemporaryDirectory() as scratch, Real(Path(scratch)) as real:
        for words in (requirements, *([each] for each in requirements)):
            command = Command("pip-25.2", ["--index-url", index, *words])
            yield " ".join(words)[:60], real.answer(command)["packages"], modelled(command, _network())[0]


def page(server, path, *pythons):
    """The wheels are not there, so what is compared is the file that each side asks for."""
    server.files["/whl/torch/"] = lzma.decompress(Path(path).read_bytes())
    server.fail("/whl/torch/$", lambda reply: replace(reply, headers={"Content-Type": "text/html"}))

    def asked():
        paths = [each.path.removesuffix(".metadata") for each in server.asked_for(r"\.whl")]
        server.requests.clear()
        return paths[0] if paths else None

    for python in pythons:
        version = subprocess.run([python, "-V"], capture_output=True, text=True).stdout.split()[1]
        pip = "20.0.2" if version.startswith("3.9.") else "23.0.1" if version.startswith("3.8.") else "25.2"
        for requirement in REQUIREMENTS:
            words = f"download --no-deps --dest /tmp --index-url {server.url}/whl".split()
            variables = {"PYTHONPATH": str(unpacked(f"pip-{pip}")), "PIP_CONFIG_FILE": "/dev/null"}
            quiet = ["--disable-pip-version-check", "--no-cache-dir"]
            subprocess.run(
                [python, "-m", "pip", *words, *quiet, requirement], env=variables, capture_output=True
            )
            theirs = asked()
            machine = model.debian(version, pip, platform.libc_ver()[1])
            outcome = model.run(f"pip {' '.join(words)} '{requirement}'", machine, _network())
            ours = asked()
            yield f"Python {version}, pip {pip}, {requirement}", theirs, None if outcome.status else ours


def main(kind, *arguments):
    with Server() as server:
        rows = list({"wheels": wheels, "page": page}[kind](server, *arguments))
    for name, theirs, ours in rows:
        print(f"{name}: {theirs}" + f"\n  DIFFERS: {ours}" * (ours != theirs))
    print(f"{sum(theirs == ours for _, theirs, ours in rows)} of {len(rows)} agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
