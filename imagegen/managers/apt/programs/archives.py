"""dpkg-deb, which unpacks, describes and builds .deb files. dpkg hands those actions to it."""

from collections.abc import Sequence

from imagegen.machine.doubts import Topic
from imagegen.machine.paths import Under
from imagegen.machine.values import Status, from_text, is_known, to_text
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.programs import debs
from imagegen.shell.interface import Program, Shell
from imagegen.shell.programs import opaque
from imagegen.shell.programs.arguments import Arguments, write_lines
from imagegen.shell.signals import Unmodelled

ACTIONS = frozenset("-x -X -f -b -c -I -e --extract --vextract --field --build --contents --info".split())
_DPKG_FAILS = 2


def dpkg_deb(shell: Shell, argv: Sequence[str]) -> Status:
    arguments = Arguments(
        argv,
        "xXRfbcIZ:z:",
        "extract:x vextract:x raw-extract:R field:f build:b contents:c info:I root-owner-group nocheck",
    )
    operands = arguments.operands
    if any(action in arguments for action in "xXR"):
        if len(operands) != 2:
            return shell.complain("dpkg-deb needs a .deb and a folder to unpack it into", _DPKG_FAILS)
        return _extract(shell, operands[0], operands[1], with_control="R" in arguments)
    if "b" in arguments and operands:
        return _build(shell, operands[0], operands[1] if operands[1:] else f"{operands[0].rstrip('/')}.deb")
    if "f" in arguments and len(operands) == 2 and not isinstance(deb := debs.load(shell, operands[0]), str):
        value = debs.package_of(deb).fields.get(operands[1].lower(), "")
        return write_lines(shell, [from_text(value)])
    if any(action in arguments for action in "fcI"):
        return opaque.may_make_files(shell, "`dpkg-deb`", paths=Under(()))
    raise Unmodelled


def _extract(shell: Shell, name: str, folder: str, with_control: bool) -> Status:
    shell.route.commit()
    deb, root = debs.load(shell, name), shell.path(folder)
    if isinstance(deb, str) or not deb.is_whole or not is_known(root):
        # Its files may be copied into apt's folders later, by a command that the check cannot tell from any.
        what = f"what is unpacked from {to_text(name)}"
        return opaque.may_make_files(shell, what, paths=shell.places_of([folder]), topics=Topic.SOURCES)
    if shell.find(root) is None:
        shell.put(root, shell.new_directory())
    debs.lay_down(shell, deb, root)
    if with_control:
        shell.files = shell.files.with_directory(f"{root}/DEBIAN", shell.new_directory())
        shell.doubt_files("`dpkg-deb`", [f"{root}/DEBIAN/md5sums", f"{root}/DEBIAN/conffiles"])
        for part, text in {"control": deb.control, **deb.scripts}.items():
            shell.put(f"{root}/DEBIAN/{part}", shell.new_file(None)._replace(content=from_text(text)))
    return 0


def _build(shell: Shell, folder: str, target: str) -> Status:
    control = shell.read_file(f"{folder}/DEBIAN/control")
    is_plain = not shell.find(f"{folder}/etc/apt") and not shell.find(f"{folder}/DEBIAN/postinst")
    if not is_known(control, target):
        raise Unmodelled
    package = Package.parse(to_text(control))
    if shell.files.is_directory(shell.path(target)):
        version = package.version.rpartition(":")[2]
        target = f"{target}/" + from_text(f"{package.name}_{version}_{package.architecture}.deb")
    shell.write_to(shell.open_for_writing(target), debs.described(package, may_add_sources=not is_plain))
    return 0


PROGRAMS: dict[str, Program] = {"dpkg-deb": dpkg_deb}
