"""A script run in the model, and in the real shell that judges it."""

import subprocess

from imagegen.machine.doubts import Doubt, Topic
from imagegen.machine.files import DIRECTORY, File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Edits
from imagegen.machine.machine import Machine, System
from imagegen.machine.paths import Under
from imagegen.machine.values import Place, from_text, is_known
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.state import AptState
from imagegen.shell.budget import Budget
from imagegen.shell.interface import Outside
from imagegen.shell.run.routes import explore
from imagegen.shell.state import Process
from tests.rig.tools import require

ENVIRONMENT = {"PATH": "/usr/bin:/bin", "HOME": "/home/nobody", "CUDA_VERSION": "12.4.1", "EMPTY": ""}
# The oldest dash of the supported images, which has no pipefail.
_STATUS = "Package: dash\nVersion: 0.5.11\nArchitecture: amd64\n"


def endings(shell, script, directory="/project"):
    files = FileSystem.of(Edits({directory: DIRECTORY, "/out": File("file")}))
    machine = Machine(files, System("amd64", whole=True)).with_state(AptState(DpkgState.parse(_STATUS)))
    machine = machine.doubting(Doubt("the system", Under(("/usr/bin", "/bin"))))
    process = Process({**ENVIRONMENT}, set(ENVIRONMENT), directory, descriptors={1: "/out"})
    argv = [shell, "-c", from_text(script)]
    return explore(
        machine, process, Outside(), Place("script", 1), lambda model: model.launch(argv), Budget()
    )


def modelled(shell, script, directory="/project"):
    """The output, and whether it succeeds. None where the model does not claim to know."""
    ending, *others = endings(shell, script, directory)
    output = ending.machine.files.find("/out").content
    if others or ending.status is None or ending.machine.doubts.about(Topic.SOURCES) or not is_known(output):
        return None
    return output, ending.status == 0


def real(shell, script, directory):
    done = subprocess.run(
        [shell, "-c", script],
        executable=require(shell),
        cwd=directory,
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=20,
    )
    return done.stdout.decode("latin-1"), done.returncode == 0
