"""Runs in Pyodide: starts the app, draws a first visit's pages, and packs what it needs into /out.

A module that any of the app's modules imports is compiled. Any other stays as source, so that
an import inside a function still works, unless it is listed here as never needed.
"""

import ast
import importlib
import json
import marshal
import os
import re
import shutil
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import ModuleType
from typing import ClassVar

PACKAGES = Path("/packages")  # as in python.js, because Jinja keeps compiled templates by path
LIBRARIES, OUT = Path("/fetched/libraries"), Path("/out")
BASE = "/base-of-the-site"

_NEVER_NEEDED = re.compile(
    r"""(.*/)?(tests?|testing|__pycache__)/ | .*\.(pyi|pxd|pyx|a|c|h|typed)$
    | importlib/metadata/ | witchtable/web/openapi
    | (_pyrepl|ctypes|multiprocessing|sqlite3|unittest|xmlrpc|xml|wsgiref|zoneinfo|http|email)/
    | (_pydatetime|_pyio|argparse|cProfile|doctest|ftplib|imaplib|mailbox|optparse|pickletools
        |plistlib|poplib|profile|pstats|pydoc|smtplib|socketserver|tarfile|trace|wave)\.py
    | (asyncio/(__main__|tools|windows_\w+)|bdb|cmd|concurrent/futures/(interpreter|process)
        |logging/(config|handlers)|modulefinder|pyclbr|tabnanny|timeit|zipapp)\.py
    | concurrent/interpreters/ | anyio/(_backends/_trio|pytest_plugin)
    | litestar/plugins/(attrs|flash|htmx|prometheus|pydantic|sqlalchemy) | segno/(cli|helpers)
    | encodings/(cp(?!437|1252)|iso|mac|koi|euc|shift|big5|gb)
    | litestar/(cli|contrib|channels|repository|security|stores/(redis|valkey))
    | numpy/(f2py|fft|polynomial|typing|_pyinstaller|random/_examples|_core/(include|lib))/
    | numpy/_core/(_simd|\w+_tests)\. | numpy/linalg/.*\.so | numpy/random/mtrand\.
    | witchtable/(__main__|cli/|terminal/|games/\w+/terminal|tables/local|lab/)
    | witchtable/hosts/(server/|device/static/)
    | witchtable/storage/(database/|migrations/|backups\.|schema\.|sql_store\.)
    | witchtable/(core/process_pool|games/.*/simulation)\.py""",
    re.VERBOSE,
)
_STAND_INS = {
    "pdb": "",
    "yaml": "",
    "litestar.utils.version": "def get_version(): pass",
    "numpy.linalg._umath_linalg": "",
    "numpy.random.mtrand": "class RandomState: pass",
}
"""The source that replaces each of these, which the libraries import and a device never calls."""
_NEEDS_THE_REAL_ONE = re.compile(rb"import (pdb|yaml)|linalg|np\.random\.(?!default_rng|Generator)")
_NOT_AT_THE_START = re.compile(
    r"""numpy | segno | importlib\.metadata | anyio\._backends
    | witchtable\.games\.\w+\.(web\.routes | advice\.(hints|review) | exports\.(html|obsidian))""",
    re.VERBOSE,
)
_IMPORTED_LATE = (
    *("anyio._backends._asyncio", "encodings.cp437", "numpy.ma", "numpy.random", "segno"),
    *("importlib.readers", "importlib.resources._adapters"),
)
_FROM_A_ZIP = re.compile(r"encodings/|(importlib|anyio(/\w+)?)/__init__|importlib/machinery")
"""Python needs these before `sitecustomize`, and AnyIO's packages read their own source."""
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552: its source is not checked

Files = Iterable[tuple[str, bytes]]
Code = dict[str, tuple[str, bytes]]
"""As `sitecustomize.py` takes it."""


class Asked:
    """For `sys.meta_path`. A module whose import fails is still run at every start."""

    names: ClassVar[set[str]] = set()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        self.names.add(name)


class NoTables:
    async def rows(self, key_hashes: object, deleted: bool = False) -> list[object]:
        return []


async def main() -> None:
    settings = json.loads(os.environ["SETTINGS"])
    # Only chat apps ask for a preview. It goes first, as the static files' address is their hash.
    unwanted = shutil.ignore_patterns("__pycache__", "preview.png")
    shutil.copytree("/source", PACKAGES / "witchtable", ignore=unwanted)
    sys.path += [str(PACKAGES), str(LIBRARIES)]
    sys.meta_path.insert(0, Asked())
    for name, source in _STAND_INS.items():
        exec(source, vars(sys.modules.setdefault(name, ModuleType(name))))

    facts = await _start_the_app(tuple(settings["games"]), settings["notice"])
    _import_everything()
    own = dict(_own_files())
    weights = [(name, own.pop(name)) for name in list(own) if name.endswith(".npz")]
    _bundle("bots", *_with_code_apart([*weights, *_trimmed(LIBRARIES, ["numpy"])], PACKAGES))

    standard = Path(next(path for path in sys.path if path.endswith(".zip")))
    files, code = _with_code_apart(_trimmed(zipfile.Path(standard), [""]), standard)
    hook = _compiled("sitecustomize.py", Path("/tools/sitecustomize.py").read_bytes())
    files += [("sitecustomize.pyc", _HEADER + hook), ("stdlib.code", marshal.dumps(code))]
    _pack("stdlib", files)

    used = [each.name for each in LIBRARIES.iterdir() if each.stem in sys.modules]
    pure = [name for name in used if name not in ("numpy", "msgspec") and "-" not in name]
    files, code = _with_code_apart(_trimmed(LIBRARIES, pure), Path("/libraries.zip"))
    _pack("libraries", files)
    # Extension modules cannot be imported from an archive, so msgspec is unpacked.
    files, more = _with_code_apart(_trimmed(LIBRARIES, ["msgspec"]), PACKAGES)
    more |= {name: (name, _compiled(name, text.encode())) for name, text in _STAND_INS.items()}
    _bundle("libraries", files, code | more)
    _bundle("app", *_with_code_apart(own.items(), PACKAGES))
    (OUT / "facts.json").write_text(json.dumps(facts))


async def _start_the_app(games: tuple[str, ...], notice: str) -> dict[str, object]:
    from witchtable.hosts.device import app, on_demand, worker  # noqa: F401
    from witchtable.tables.background import InPlace
    from witchtable.tables.keys import new_key
    from witchtable.web.drawing.rendering import KNOWN_STATIC_PATH, static_path, templates
    from witchtable.web.site import Site

    app.COMPILED_TEMPLATES.mkdir()
    KNOWN_STATIC_PATH.write_text(static_path())
    site = Site(
        public_url=f"https://localhost{BASE}", games=games, on_device=True, room_notice=notice
    )
    device = app.Device(NoTables(), InPlace(), site, new_key())
    await device.start()
    home = await device.transport.request("GET", f"{site.public_url}/", {}, b"")
    assert home.status == 200, home.body
    if early := [name for name in sys.modules.keys() - _STAND_INS if _NOT_AT_THE_START.match(name)]:
        raise SystemExit(f"The app imported {min(early)} as it started, which slows every visit.")
    drawn = {}
    for path in (f"{kind}/{game}" for kind in ("new", "rules") for game in games):
        page = await device.transport.request("GET", f"{site.public_url}/{path}", {}, b"")
        drawn |= {path: _for_anyone(page.body)} if page.status == 200 else {}
    for name in templates(site).list_templates():
        templates(site).get_template(name)
    return {
        "home": _for_anyone(home.body).replace(BASE, "."),
        "drawn": drawn,
        "base": BASE,
        "static": static_path().lstrip("/"),
        "routes": sorted({route.path.split("/")[1] for route in await device.routes.build_all()}),
    }


def _for_anyone(page: bytes) -> str:
    return re.sub(r'data-csrf="\w+"', 'data-csrf=""', page.decode())


def _import_everything() -> None:
    """A library that is missing from wheels.lock thus fails the build, and not a player."""
    parts = ("games", "web")
    names = (name for part in parts for name, _ in _walk(PACKAGES, f"witchtable/{part}"))
    own = [_module_in(n) for n in names if n.endswith(".py") and not _NEVER_NEEDED.match(n)]
    for module in (*own, *_IMPORTED_LATE):
        try:
            importlib.import_module(module)
        except ModuleNotFoundError as error:
            remedy = (
                "Add it to tools/sitebuild/wheels.lock, or use it only in hosts/server/ or cli/."
            )
            raise SystemExit(f"{module} imports {error.name}. {remedy}") from error
    importlib.import_module("numpy.random").default_rng(1).random()  # with its stand-in


def _module_in(name: str) -> str:
    return name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _walk(folder: Path | zipfile.Path, name: str) -> Iterator[tuple[str, Path | zipfile.Path]]:
    path = folder / name if name else folder
    if not path.is_dir():
        yield name, path
        return
    for child in sorted(each.name for each in path.iterdir()):
        yield from _walk(folder, f"{name}/{child}".lstrip("/"))


def _trimmed(folder: Path | zipfile.Path, names: list[str]) -> Files:
    for name, path in (found for each in sorted(names) for found in _walk(folder, each)):
        is_needed = _is_imported(name) or not _NEVER_NEEDED.match(name)
        if is_needed and _module_in(name) not in _STAND_INS:
            yield name, path.read_bytes()


def _own_files() -> Files:
    for name, path in _walk(PACKAGES, ""):
        if _NEVER_NEEDED.match(name):
            continue
        if name.endswith(".py") and (found := _NEEDS_THE_REAL_ONE.search(path.read_bytes())):
            raise SystemExit(f"{name} has `{found[0].decode()}`. See _STAND_INS in packing.py.")
        yield name, path.read_bytes()


def _is_imported(name: str) -> bool:
    module = _module_in(name)
    return name.endswith(".py") and (module in sys.modules or module in Asked.names)


def _with_code_apart(files: Files, folder: Path) -> tuple[list[tuple[str, bytes]], Code]:
    """What stays a file in that folder of a device, and the modules that are compiled instead."""
    kept: list[tuple[str, bytes]] = []
    code: Code = {}
    for name, data in files:
        if not (_is_imported(name) or re.fullmatch(r"witchtable/.*\.py", name)):
            kept.append((name, data))
        elif _FROM_A_ZIP.match(name):
            kept.append((f"{name}c", _HEADER + _compiled(name, data)))
            kept += [(name, data)] if name.startswith("anyio/") else []
        else:
            code[_module_in(name)] = (f"{folder}/{name}", _compiled(name, data))
    return kept, code


def _compiled(name: str, source: bytes) -> bytes:
    """A library loses its assertions and docstrings, and the app only its docstrings."""
    is_own = name.startswith("witchtable/")
    if is_own or b"dataclass" in source:
        tree = ast.parse(source, name)
        _shorten_docstrings(tree)
        code = compile(tree, name, "exec", dont_inherit=True, optimize=0 if is_own else 1)
    else:
        code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return marshal.dumps(code)


def _shorten_docstrings(
    node: ast.Module | ast.ClassDef | ast.AsyncFunctionDef | ast.FunctionDef,
) -> None:
    """They are not removed, since a dataclass with none takes long to write its own."""
    for statement in node.body:
        match statement:
            case ast.Expr(ast.Constant(str()) as docstring):
                docstring.value = "."
            case ast.ClassDef() | ast.AsyncFunctionDef() | ast.FunctionDef():
                _shorten_docstrings(statement)


def _pack(name: str, files: Files) -> None:
    """Not compressed: it is gzipped whole for its journey, and then read quickly ever after."""
    with zipfile.ZipFile(OUT / f"{name}.zip", "w") as archive:
        for path, data in files:
            archive.writestr(zipfile.ZipInfo(path), data)


def _bundle(name: str, files: Files, code: Code) -> None:
    """For python.js, which unpacks this several times sooner than Python would a zip."""
    files = [*files, ("modules.code", marshal.dumps(code))]
    index = json.dumps([(path, len(data)) for path, data in files]).encode()
    (OUT / f"{name}.bundle").write_bytes(b"".join([index, b"\n", *(data for _, data in files)]))
