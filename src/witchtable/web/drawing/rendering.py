"""Templates, and the few helpers that they share."""

import hashlib
import time
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
import msgspec
from litestar import MediaType, Response

from witchtable.core import limits, registry, words
from witchtable.core.catalogue import GAMES
from witchtable.tables.keys import new_key
from witchtable.web.drawing.compiling import Compiler
from witchtable.web.drawing.table_page import page_for
from witchtable.web.site import Site, home_address, is_reachable
from witchtable.web.visitors import (
    Connection,
    browser_visitor,
    cookie_key,
    csrf_token,
    has_removed_cookie,
    key_cookie,
    may_open,
    site_of,
)

KNOWN_STATIC_PATH = Path(__file__).with_name("static_path.txt")
"""Only the site's build writes it, so that a device need not hash every file as it starts."""

_MOST_KEPT = 1_024
_MOST_QR_CODES_KEPT = 256


def static_folders() -> dict[str, Path]:
    """By the path under `static_path` at which each is served."""
    games = {f"/{name}": registry.folder_of(name) / "web/static" for name in GAMES}
    return {"": Path(__file__).parent.with_name("static"), **games}


@cache
def static_path() -> str:
    """Named for its contents, so that browsers can keep every file for good."""
    if KNOWN_STATIC_PATH.exists():
        return KNOWN_STATIC_PATH.read_text("ascii")
    digest = hashlib.sha256()
    for folder in static_folders().values():
        for path in sorted(folder.rglob("*.*")):
            digest.update(path.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}"


def templates(site: Site) -> jinja2.Environment:
    return _templates(site.base, site.on_device, site.room_notice, site.games)


@cache
def _templates(
    base: str, on_device: bool, room_notice: str, offered: tuple[str, ...]
) -> jinja2.Environment:
    games = {name: jinja2.PackageLoader(f"witchtable.games.{name}.web") for name in GAMES}
    loaders = [jinja2.PackageLoader("witchtable.web"), jinja2.PrefixLoader(games)]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.code_generator_class = Compiler
    environment.globals |= {
        "base": base,
        "on_device": on_device,
        "room_notice": room_notice,
        "may_open": True,  # `page` says otherwise for a guest
        "static": base + static_path(),
        "games": {name: GAMES[name] for name in offered},
        "rulings": {ruling.name: ruling for rules in GAMES.values() for ruling in rules.rulings},
        "counted": words.counted,
        "pages": {name: page_for(name) for name in GAMES},
        **{name: page_for(name).looks for name in GAMES},
        "limits": limits,
        "pure": pure,
    }
    environment.filters |= {
        "json": lambda value: msgspec.json.encode(value).decode(),
        "sentence": words.sentence,
        "listed": words.listed,
        "qr": lru_cache(_MOST_QR_CODES_KEPT)(qr_code),  # for tables' links, never for a seat's
        "span": words.span,
        "ago": ago,
        "home_address": home_address,
    }
    environment.tests["reachable"] = is_reachable
    return environment


def pure(macro: Callable[..., str]) -> Callable[..., str]:
    """Keeps what a macro draws, by all of its arguments: `{% set badge = pure(badge) %}`.

    It can use nothing that is not in the key, so nobody is handed what was drawn for another seat.
    """
    return lru_cache(_MOST_KEPT, typed=True)(macro)


def page(connection: Connection, name: str, status: int = 200, **context: Any) -> Response[str]:
    """A whole page. It also gives the browser its key, or renews the one that it has."""
    site, key = site_of(connection), browser_key(connection)
    context |= {"csrf": csrf_token(key), "device_was_removed": has_removed_cookie(connection)}
    context["may_open"] = may_open(connection, browser_visitor(connection, key))
    html = templates(site).get_template(name).render(context)
    cookies = [key_cookie(key, site)]
    return Response(html, status_code=status, media_type=MediaType.HTML, cookies=cookies)


def browser_key(connection: Connection) -> str:
    key: str = connection.state.setdefault("key", cookie_key(connection) or new_key())
    return key


def qr_code(url: str) -> str:
    """Trying all eight masks takes most of the time, and gains little for a random code."""
    import segno  # late, since most visits to a device draw none

    return segno.make_qr(url, error="l", mask=0).svg_data_uri(border=3, light="#fff")


def ago(moment: float) -> str:
    seconds = time.time() - moment
    return "just now" if seconds < 60 else f"{words.span(seconds)} ago"
