"""Finding templates, and turning their errors into ones with a file and a line."""

import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket

import imagegen
from imagegen.errors import ImagegenError, InputError, did_you_mean
from imagegen.files import TEMPLATES, read_text
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.sandbox import Sandbox, cause_of

_PACKAGE = Path(imagegen.__file__).parent
BUNDLED = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / TEMPLATES
"""Inside the package once it is installed, and beside it in a checkout."""
BUNDLED_PREFIX = "imagegen/"


class _Compiled(jinja2.BytecodeCache):
    """Compiling takes longer than rendering dozens of files, so the matrices of one run share it."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


class Templates(jinja2.BaseLoader):
    """Looks beside the matrix's own template, then in dockerfiles/, then among the bundled ones."""

    def __init__(self, file: MatrixFile) -> None:
        self._file = file
        self._own = Path(file.template) if file.template else None
        if self._own and not self._own.is_file():
            self._own = self._find(str(file.template), [TEMPLATES])
            if self._own is None:
                names = [str(path) for path in TEMPLATES.glob("*")] + [
                    path.name for path in BUNDLED.iterdir()
                ]
                hint = did_you_mean(str(file.template), names)
                raise file.nodes["template"].error(f"there is no template {file.template!r}{hint}")
        self._read: set[str] = set()
        self._sandbox = Sandbox(self)
        self._sandbox.bytecode_cache = _COMPILED

    def _find(self, name: str, folders: list[Path]) -> Path | None:
        if name.startswith(BUNDLED_PREFIX):
            name, folders = name.removeprefix(BUNDLED_PREFIX), []
        # A template cannot reach outside its folders, by `..` or by a link.
        paths = ((folder / name, folder) for folder in (*folders, BUNDLED))
        inside = (path for path, folder in paths if path.resolve().is_relative_to(folder.resolve()))
        return next((path for path in inside if path.is_file()), None)

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        folders = [self._own.parent, TEMPLATES] if self._own else [TEMPLATES]
        path = self._find(template, folders) if template else self._own
        if path is None:
            raise jinja2.TemplateNotFound(template)
        self._read.add(str(path))
        return read_text(path), str(path), lambda: True

    def render(self, default: str, names: Mapping[str, Any], is_final_stage: bool) -> str:
        try:
            # The empty name is the matrix's own template, wherever that lies.
            name = "" if self._own and is_final_stage else default
            return self._sandbox.run(self._sandbox.get_template(name), names)
        except ImagegenError:
            raise
        except jinja2.TemplateSyntaxError as error:
            raise InputError(cause_of(error, names), error.filename, error.lineno) from error
        except Exception as error:  # A template can raise whatever its expressions can.
            frames = [
                frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in self._read
            ]
            place = (
                (frames[-1].filename, frames[-1].lineno) if frames else (self._own or self._file.path, None)
            )
            raise InputError(cause_of(error, names), *place) from error
