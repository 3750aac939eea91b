"""How a person's devices change. Each function gives a new value, and saves nothing."""

from collections.abc import Collection

from msgspec.structs import replace

from witchtable.core import limits
from witchtable.storage.people_store import OWNER, Device, Person
from witchtable.tables.errors import NotAllowed


def in_use(person: Person) -> list[Device]:
    return [device for device in person.devices if not device.removed]


def joined(host: Person, maker: str | None, guest: Person, taker: str) -> Person:
    """One person, with the devices and the recovery codes of both, once a code has been taken."""
    if host.id == guest.id:
        return host
    if guest.id == OWNER and maker:
        return joined(guest, taker, host, maker)
    devices = host.devices + _hung_from(guest, taker, maker)
    both = Person(host.id, devices, host.codes + guest.codes)
    if len(both.devices) > limits.MOST_DEVICES_EVER:
        raise NotAllowed(
            f"These games have been on {limits.MOST_DEVICES_EVER:,} devices, which is the limit."
        )
    # A browser that forgets its cookies is a new device each time, and must not be turned away.
    by_use = sorted(in_use(both), key=lambda device: device.used)
    return without(both, [device.key_hash for device in by_use[: -limits.MOST_DEVICES]])


def going_with(person: Person, key_hash: str, remover: str) -> list[Device]:
    """The devices that the remover is paired with only through this one. A thief's may be such."""
    if key_hash == remover:
        return []
    brought: dict[str | None, list[Device]] = {}
    for device in _hung_from(person, remover, None):
        brought.setdefault(device.paired_by, []).append(device)
    found = brought.pop(key_hash, [])
    for device in found:  # which grows meanwhile
        found.extend(brought.pop(device.key_hash, []))
    return found


def _hung_from(person: Person, first: str, by: str | None) -> tuple[Device, ...]:
    """Their devices, as if this one had been paired by that key, and had brought the rest."""
    devices = {device.key_hash: device for device in person.devices}
    turned: dict[str, Device] = {}
    device = devices.get(first)
    while device and device.key_hash not in turned:
        turned[device.key_hash] = replace(device, paired_by=by)
        by, device = device.key_hash, devices.get(device.paired_by or "")
    return tuple((devices | turned).values())


def without(person: Person, key_hashes: Collection[str]) -> Person:
    return changed(person, key_hashes, removed=True)


def changed(person: Person, key_hashes: Collection[str], **changes: object) -> Person:
    devices = (
        replace(device, **changes) if device.key_hash in key_hashes else device
        for device in person.devices
    )
    return replace(person, devices=tuple(devices))


def forgetting_codes(person: Person) -> Person:
    everyone = {device.key_hash for device in person.devices}
    return replace(changed(person, everyone, knows_code=False), codes=())
