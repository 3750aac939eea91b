"""The page of a person's devices, the page at which a pairing link arrives, and their API."""

import contextlib
from typing import Annotated

from litestar import HttpMethod, Response, delete, get, post, route
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from witchtable.core import limits
from witchtable.core.catalogue import GAMES
from witchtable.hosts.server.pairing import codes, joining
from witchtable.hosts.server.pairing.device_names import device_name
from witchtable.hosts.server.pairing.people import Asker, Offer, People
from witchtable.storage.errors import NoSuchTable
from witchtable.storage.people_store import Device, Person
from witchtable.tables import links
from witchtable.tables.errors import BrokenTable, NotAllowed
from witchtable.tables.keys import Visitor, hashed
from witchtable.tables.policy import policy_for
from witchtable.tables.seating import own_hash
from witchtable.tables.service import TableService
from witchtable.tables.setup import Player
from witchtable.web.api import HttpRequest
from witchtable.web.drawing.rendering import browser_key, page, qr_code
from witchtable.web.games import Routes
from witchtable.web.site import is_loopback, is_reachable
from witchtable.web.visitors import (
    access_of,
    browser_visitor,
    caller_of,
    cookie_key,
    is_local,
    is_proxied,
    service_of,
    site_of,
    visitor_of,
)


class PairedDevice(Struct, frozen=True):
    id: str
    name: str
    current: bool
    """Whether it is the one that is asking."""
    paired: float
    used: float
    knows_code: bool
    """Whether it, or one that goes with it, has seen the recovery code, which would then end."""
    goes_with: list[str]
    """The names of the devices that were paired through it, and so are removed with it."""


class Devices(Struct, frozen=True):
    devices: list[PairedDevice]
    recovery_code_made: float | None


class PairingLink(Struct, frozen=True):
    code: str
    url: str
    qr: str | None
    """A `data:` URL. There is none for a link that works only on the server's own computer."""
    seconds: int


class Code(Struct, frozen=True):
    code: Annotated[str, Meta(max_length=600)]


class PairingPreview(Struct, frozen=True):
    devices: list[str]
    """The names of those that yours would be paired with."""
    already: bool
    from_command: bool
    """Whether a command at the server made it, so that it pairs with the server's owner."""
    own_tables: int
    """How many of yours those devices would gain."""
    at_server: bool
    """Whether you are at the server's own computer, with no proxy between."""


@get("/devices")
async def devices_page(request: HttpRequest) -> Response[str]:
    visitor = browser_visitor(request, browser_key(request))
    asker = _asker(request, visitor)
    person = _people(request).person_of(asker)
    has_games = bool(await service_of(request).store.rows(visitor.hashes))
    is_new = not has_games and len(person.devices) == 1 and not person.codes
    return page(request, "devices.html", mine=_described(person, asker), is_new=is_new)


@route("/pair", http_method=[HttpMethod.GET, HttpMethod.HEAD])
async def pairing_page(request: HttpRequest) -> Response[str]:
    """The code is after the #, so neither a log nor a chat app's preview gets hold of it."""
    return page(request, "pair.html")


@get("/devices", summary="List your paired devices")
async def list_devices(request: HttpRequest) -> Devices:
    asker = _asker(request, visitor_of(request))
    return _described(_people(request).person_of(asker), asker)


@post("/devices/link", summary="Make a pairing link")
async def make_link(request: HttpRequest) -> PairingLink:
    """It works once, and takes the place of any that this key made before."""
    code, linked = await _people(request).invite(_changer(request))
    root = site_of(request).share_url(request.headers.get("host", ""))
    url, reaches_others = f"{root}/pair#{linked}", is_reachable(root)
    qr = await service_of(request).background.call(lambda: qr_code(url)) if reaches_others else None
    return PairingLink(code, url, qr, limits.PAIRING_MINUTES * 60)


@post("/devices/recovery-code", summary="Make a recovery code")
async def make_recovery_code(request: HttpRequest) -> Code:
    """It is told only this once, and cancels any earlier one."""
    return Code(await _people(request).make_recovery_code(_changer(request)))


@post("/devices/first-code", status_code=200, include_in_schema=False)
async def first_recovery_code(request: HttpRequest) -> dict[str, str | None]:
    """For a story's page. The owner needs none, since the command always lets them back in."""
    people, asker = _people(request), _asker(request, visitor_of(request))
    key = cookie_key(request)
    if key is None or hashed(key) != asker.key_hash or people.is_owner(asker.key_hash):
        return {"code": None}
    if not people.person_of(asker).codes:
        _changer(request)  # which counts it
    return {"code": await people.first_recovery_code(asker, key)}


@post("/devices/preview", summary="See what a code would do", status_code=200)
async def preview(request: HttpRequest, data: JSONBody[Code]) -> PairingPreview:
    """This does not use it up."""
    asker = _asker(request, visitor := visitor_of(request))
    person, maker = await _guess(request, data.code, asker)
    return PairingPreview(
        [device.name for device in joining.in_use(person)],
        any(device.key_hash == asker.key_hash for device in person.devices),
        maker is None,
        len(await service_of(request).store.rows(visitor.hashes)),
        asker.direct,
    )


@post("/devices", summary="Pair this key, by a code", status_code=200)
async def pair(request: HttpRequest, data: JSONBody[Code]) -> Devices:
    """It takes a pairing code or a recovery code. Each side then has the other's tables."""
    people, asker = _people(request), _changer(request)
    await _guess(request, data.code, asker)
    await people.pair(data.code, asker)
    return _described(people.person_of(asker), asker)


@delete("/devices/{device:str}", summary="Remove a paired device")
async def remove_device(request: HttpRequest, device: FromPath[str]) -> None:
    """Its key and its seat links then open nothing, and your stories' other links are replaced."""
    people, asker, visitor = _people(request), _changer(request), visitor_of(request)
    known = {_id_of(each.key_hash): each.key_hash for each in people.person_of(asker).devices}
    if device not in known:
        raise NotFoundException
    await _cancel_links(service_of(request), visitor, await people.remove(asker, known[device]))


async def _cancel_links(service: TableService, visitor: Visitor, makers: set[str]) -> None:
    def owed(player: Player) -> set[str]:
        return {key for maker in makers for key in player.keys_owed_to(maker, visitor.paired)}

    for listing in (*await service.listings(visitor), *await service.deleted_listings(visitor)):
        is_private = listing.game in GAMES and policy_for(listing.game).is_private
        if is_private or any(map(owed, listing.setup.players)):
            with contextlib.suppress(NoSuchTable, BrokenTable):
                async with service.back_for_a_moment(listing):
                    live, _ = await service.enter(listing.code, Visitor(), fresh=True)
                    async with live.changing() as table:
                        for player in table.setup.players:
                            table.update_player(player.without_keys(owed(player)))
                        has_links = table.setup.hosting.watch_code or len(table.game.seats) > 1
                        if is_private and has_links:  # which would show it what is written later
                            links.replace_all(table)


def _people(request: HttpRequest) -> People:
    people = access_of(request).pairings
    assert isinstance(people, People)
    return people


def _asker(request: HttpRequest, visitor: Visitor) -> Asker:
    # A server that listens on just one network address is not reached by loopback, even from here.
    client, server = request.scope["client"], request.scope["server"]
    same_address = bool(client and server and client[0] == server[0] and not is_loopback(server[0]))
    direct = is_local(request) or (same_address and not is_proxied(request))
    return Asker(own_hash(visitor), device_name(request.headers.get("user-agent", "")), direct)


def _changer(request: HttpRequest) -> Asker:
    asker = _asker(request, visitor_of(request))
    access_of(request).allowances.device_changes.spend(caller_of(request))
    return asker


async def _guess(request: HttpRequest, typed: str, asker: Asker) -> Offer:
    await _people(request).collect_link(typed)  # one of the wrong length is a slip, and no guess
    if codes.is_of_a_link(typed):  # so other people's wrong guesses cannot keep a link from working
        with contextlib.suppress(NotAllowed):
            return _people(request).offer(typed, asker)
    wrong_codes, caller = access_of(request).allowances.wrong_codes, caller_of(request)
    wrong_codes.spend(caller)
    offer = _people(request).offer(typed, asker)
    wrong_codes.refund(caller)
    return offer


def _described(person: Person, asker: Asker) -> Devices:
    def described(device: Device) -> PairedDevice:
        going = joining.going_with(person, device.key_hash, asker.key_hash)
        return PairedDevice(
            _id_of(device.key_hash),
            device.name,
            device.key_hash == asker.key_hash,
            device.paired,
            device.used,
            any(each.knows_code for each in (device, *going)),
            [each.name for each in going if not each.removed],
        )

    devices = list(map(described, joining.in_use(person)))
    devices.sort(key=lambda device: (not device.current, -device.used))
    return Devices(devices, max((code.made for code in person.codes), default=None))


def _id_of(key_hash: str) -> str:
    return hashed(key_hash)[:16]


PAIRING = Routes(
    api=(
        list_devices,
        make_link,
        make_recovery_code,
        first_recovery_code,
        preview,
        pair,
        remove_device,
    ),
    pages=(devices_page, pairing_page),
)
