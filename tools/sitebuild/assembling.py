"""Putting the site together. Files are named for their contents, so no cache mixes releases."""

import base64
import gzip
import hashlib
import json
import mimetypes
import posixpath
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import witchtable
from tools.sitebuild import pages
from tools.sitebuild.fetching import HERE, PYODIDE, fetched, program
from tools.sitebuild.licences import licences
from tools.sitebuild.rooms import PUBLIC_ROOMS, Rooms
from tools.sitebuild.wasm_gc import check_fallback
from witchtable.tables.policy import policy_for
from witchtable.web.drawing.rendering import static_folders

Files = dict[str, bytes]
Slice = tuple[str, int, int, str]
"""Which bundle holds a file, from where to where, and the file's type."""

_PACKAGE = Path(witchtable.__file__).parent
_BOT_MODULES = [
    "witchtable.games.covens.advice.hint_reasons"
]  # the second worker imports them as it starts
_BUNDLE, _SHELL = "python/app.bundle", "shell.bundle"
_WORKER = "service-worker.js"
_IMPORT = re.compile(r'^import [^"(]*"(\.[^"]+)";', re.MULTILINE)
_PYTHONS_TYPES = mimetypes.MimeTypes()  # not the system's list, which differs from one to the next
_MORE_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".ogg": "audio/ogg",
    ".txt": "text/plain; charset=utf-8",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
_RELEASE_JS = """\
export const RELEASE = %s;
export const ROOT = new URL("../..", import.meta.url).href;
export const NAME = `witchtable ${new URL(ROOT).pathname}`;
export const urlOf = (path) => ROOT + path;
"""


def build(out: Path, games: Sequence[str], rooms: Rooms = PUBLIC_ROOMS) -> dict[str, int]:
    """Returns how many bytes a device fetches for each part of the release."""
    if out.exists() and any(out.iterdir()) and not (out / _WORKER).exists():
        sys.exit(f"{out} holds something other than a built site, so it was left alone.")
    sources = fetched()
    check_fallback(sources / "package")
    with_bots = [game for game in games if policy_for(game).bots]
    has_rooms = not all(policy_for(game).is_private for game in games)
    for_rooms = rooms.for_scripts() if has_rooms else {"notice": ""}
    policy = pages.policy(rooms.origin if has_rooms else "")
    facts, archives = _packed(sources, games, for_rooms["notice"])
    pyodide = _under(f"pyodide/{PYODIDE}", _pyodide(sources / "package"))
    parts = {
        "interpreter": [*pyodide, "python/stdlib.zip"],
        "libraries": ["python/libraries.zip", "python/libraries.bundle"],
        "app": [_BUNDLE],
        "bots": ["python/bots.bundle"] if with_bots else [],
    }
    large = pyodide | _under("python", archives)
    shutil.rmtree(out, ignore_errors=True)
    listed = {path: _publish(out, path, large[path]) for part in parts.values() for path in part}
    sizes = {name: sum(listed[path]["size"] for path in part) for name, part in parts.items()}

    release = {"games": games, "routes": facts["routes"], "parts": parts, "sizes": sizes}
    release |= {"pyodide": f"pyodide/{PYODIDE}", "python": _digest(large.values())}
    release |= {"botModules": _BOT_MODULES if with_bots else []}
    release |= {"static": facts["static"], "rooms": for_rooms}
    drawn = {path: f"drawn/{_digest([html.encode()])}.txt" for path, html in facts["drawn"].items()}
    release |= {"drawn": drawn, "drawnBase": facts["base"]}
    scripts = _files_in(_PACKAGE / "hosts/device/static")
    scripts = {name: data for name, data in scripts.items() if name.endswith((".js", ".css"))}
    worker = scripts.pop(_WORKER).decode()
    scripts["release.js"] = (_RELEASE_JS % json.dumps(release)).encode()
    device = f"device/{_digest(scripts.values())}"
    of_guests = {name: scripts.pop(name) for name in list(scripts) if name.startswith("guest/")}
    small = _under(device, scripts) | _under("icons", _files_in(static_folders()[""] / "icons"))
    small |= {drawn[path]: html.encode() for path, html in facts["drawn"].items()}
    small["manifest.webmanifest"] = json.dumps(pages.MANIFEST).encode()
    release |= {"outerPage": f"{device}/outer.txt", "unexpectedPage": f"{device}/unexpected.txt"}
    modules = _imported_by("outer.js", scripts)
    small[release["outerPage"]] = pages.outer(facts["static"], device, policy, modules).encode()
    small[release["unexpectedPage"]] = pages.unexpected(device).encode()
    small[f"{device}/stopped.txt"] = pages.stopped(facts["static"]).encode()
    small["licences.txt"] = licences(sources / "libraries").encode()
    large[_SHELL] = b"".join(small.values())  # one request, so that forms work within a second
    listed[_SHELL] = _publish(out, _SHELL, large[_SHELL])

    slices = dict(_shell_slices(small)) | dict(_static_slices(large[_BUNDLE], facts["static"]))
    release |= {"id": _digest(small.values()), "policy": policy, "files": listed}
    release |= {"shell": _SHELL, "slices": slices}
    # A first visit's page asks the host itself for its files.
    plain = {path: large[whole][start:end] for path, (whole, start, end, _) in slices.items()}
    plain[_WORKER] = f"const RELEASE = {json.dumps(release)};\n\n{worker}".encode()
    plain["index.html"] = pages.first_visit(facts["home"], device, policy, modules).encode()
    plain["404.html"] = pages.not_found(facts["routes"]).encode()
    if has_rooms:  # a guest needs the network anyway, so none of this is kept on a device
        modules = _imported_by("guest/joining.js", scripts | of_guests)
        joining = pages.joining(facts["static"], device, policy, modules, rooms.notice)
        plain |= _under(device, of_guests | {"guest/frame.html": pages.GUEST_FRAME.encode()})
        plain["join/index.html"] = joining.encode()
    for path, data in plain.items():
        _write(out / path, data)
    return sizes


def _imported_by(script: str, scripts: Files) -> list[str]:
    """A script and all that it imports, for a page to fetch at once and not level by level."""
    found = [script]
    for name in found:
        for imported in _IMPORT.findall(scripts[name].decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), imported))
            found += [path] if path not in found else []
    return found


def _packed(sources: Path, games: Sequence[str], notice: str) -> tuple[dict[str, Any], Files]:
    settings = json.dumps({"games": games, "notice": notice})
    with tempfile.TemporaryDirectory() as out:
        places = (HERE / "packing.mjs", HERE / "packing.py", sources, _PACKAGE, out)
        if subprocess.run([program("node"), *places, settings], check=False).returncode:
            sys.exit("The app could not be packed for the browser.")
        archives = _files_in(Path(out))
        return json.loads(archives.pop("facts.json")), archives


def _shell_slices(files: Files) -> Iterator[tuple[str, Slice]]:
    end = 0
    for path, data in files.items():
        start, end = end, end + len(data)
        yield path, (_SHELL, start, end, _type_of(path))


def _static_slices(bundle: bytes, static: str) -> Iterator[tuple[str, Slice]]:
    """Python reads some static files too, so they are fetched only once, within its bundle."""
    index = bundle[: bundle.index(b"\n") + 1]
    end = len(index)
    for name, size in json.loads(index):
        start, end = end, end + size
        for path, folder in static_folders().items():
            if (file := _PACKAGE.parent / name).is_relative_to(folder):
                served = f"{static}{path}/{file.relative_to(folder).as_posix()}"
                yield served, (_BUNDLE, start, end, _type_of(name))


def _pyodide(package: Path) -> Files:
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    lock = json.loads((package / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files = {name: (package / name).read_bytes() for name in names}
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def _files_in(folder: Path) -> Files:
    found = sorted(folder.rglob("*.*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]


def _type_of(path: str) -> str:
    kind = _MORE_TYPES.get(Path(path).suffix) or _PYTHONS_TYPES.guess_type(path)[0]
    return kind or "application/octet-stream"


def _publish(out: Path, path: str, data: bytes) -> dict[str, Any]:
    """Returns what the service worker must know of the file."""
    # Some hosts would serve a .gz with an encoding, and the browser would then unpack it twice.
    source, sent = f"{path}.{_digest([data])}.bin", gzip.compress(data, mtime=0)
    _write(out / source, sent)
    digest = base64.b64encode(hashlib.sha256(data).digest()).decode()
    return {"source": source, "type": _type_of(path), "hash": digest, "size": len(sent)}


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
