"""How a person's devices change. Each function gives a new value, and saves nothing."""

from collections.abc import Collection

from msgspec.structs import replace

from witchtable.core import limits
from witchtable.storage.people_store import OWNER, Device, Person
from witchtable.tables.errors import NotAllowed


def in_use(person: Person) -> list[Device]:
    return [device for device in person.devices if not device.removed]


def joined(host: Person, guest: Person) -> Person:
    """One person, with the devices and the recovery codes of both."""
    if host.id == guest.id:
        return host
    kept_id = OWNER if guest.id == OWNER else host.id
    both = Person(kept_id, host.devices + guest.devices, host.codes + guest.codes)
    if len(both.devices) > limits.MOST_DEVICES_EVER:
        raise NotAllowed(
            f"These games have been on {limits.MOST_DEVICES_EVER:,} devices, which is the limit."
        )
    # A browser that forgets its cookies is a new device each time, and must not be turned away.
    by_use = sorted(in_use(both), key=lambda device: device.used)
    return without(both, [device.key_hash for device in by_use[: -limits.MOST_DEVICES]])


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
