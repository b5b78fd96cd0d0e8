"""Runs one pip command for each line of its input, each in a fork, so that pip is imported only once."""

import gc
import json
import os
import pkgutil
import ssl
import sys
from contextlib import suppress
from importlib import import_module

import pip._internal
from pip._internal.cli.main import main

for module in pkgutil.walk_packages(pip._internal.__path__, "pip._internal."):
    with suppress(Exception):
        import_module(module.name)
# The indexes are on plain http, and reading certificates would be half of pip's time.
ssl.SSLContext.load_verify_locations = ssl.SSLContext.set_default_verify_paths = lambda *_, **__: None
gc.disable()
gc.freeze()

for line in sys.stdin:
    words, variables, log = json.loads(line)
    if not (child := os.fork()):
        os.environ.update(variables)
        for number in (1, 2):
            os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
        sys.path_importer_cache.clear()
        # An old pip lists what is installed when it is imported.
        if resources := sys.modules.get("pip._vendor.pkg_resources"):
            resources.working_set.__init__()
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        sys.stdout.flush()
        os._exit(status or 0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
