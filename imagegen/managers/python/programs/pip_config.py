"""`pip config set` and `unset`."""

import io
import posixpath

from imagegen import codes
from imagegen.machine.values import Status, is_known, place_of, to_text
from imagegen.managers.python.command.options import Options
from imagegen.managers.python.command.pip import read_settings, settings_files
from imagegen.managers.python.environments import changes
from imagegen.managers.python.environments.python import Python
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.formats.archives import normal_name
from imagegen.managers.python.programs.running import Run, only_prints


def configure(run: Run, python: Python, options: Options) -> Status:
    around = run.around
    verb, *words = options.operands or [""]
    if verb not in ("set", "unset"):
        return only_prints(run.shell, "pip")
    scopes = settings_files(around, python.prefix)
    has_site_file = (found := around.files.find(scopes["site"][0])) is not None and found.kind == "file"
    scope = next((name for name in scopes if options.has(f"--{name}")), "site" if has_site_file else "user")
    run.writes = (path := scopes[scope][-1],)
    if len(words) != (2 if verb == "set" else 1) or not is_known(words[0]):
        raise Undecided("the check cannot tell which setting it changes")
    section, _, key = words[0].partition(".")
    if not key:
        raise Refused(
            codes.PIP_USAGE,
            f"{to_text(section)} names no section",
            place_of(words[0], around.place),
            f"write global.{to_text(section)}",
        )
    old = around.files.find(path)
    if old and old.kind == "file" and not is_known(old.content):
        return run.lose_track()
    parser = read_settings(old.content if old and old.kind == "file" else "", path, around.place)
    parser.read_dict({section: {}})
    if verb == "set":
        parser.set(section, normal_name(key), words[1])
    else:
        parser.remove_option(section, normal_name(key))
    parser.write(text := io.StringIO())
    changes.make_folders(run.shell, posixpath.dirname(path))
    run.shell.put(path, run.shell.new_file()._replace(content=text.getvalue()))
    return 0
