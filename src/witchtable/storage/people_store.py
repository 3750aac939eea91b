"""Which devices are one person's, and their recovery codes. Every method blocks until done."""

from collections import defaultdict
from collections.abc import Mapping

import sqlalchemy as sa
from msgspec import Struct, convert
from msgspec.structs import asdict

from witchtable.storage.database import Database
from witchtable.storage.schema import devices, recovery_codes, subscriptions

OWNER = "owner"
"""The id of whoever runs the server, and so has the games that were begun at its terminal."""

_OWNERS_LINK = "owner's link"  # among the recovery codes, in place of a person's id


class Device(Struct, frozen=True):
    key_hash: str
    name: str
    paired: float
    used: float
    knows_code: bool = False
    """Whether the recovery code was shown or typed on it."""
    removed: bool = False
    """Whether it was removed. Its key then opens nothing, but its seats are still its person's."""
    paired_by: str | None = None
    """The hash of the key through which it came to this person, if one is known."""


class RecoveryCode(Struct, frozen=True):
    hash: str
    made: float


class Person(Struct, frozen=True):
    id: str
    devices: tuple[Device, ...] = ()
    codes: tuple[RecoveryCode, ...] = ()
    """Their recovery codes. There are several only if devices that each had one were paired."""


def people_in(connection: sa.Connection) -> list[Person]:
    owned: dict[str, list[Device]] = defaultdict(list)
    codes: dict[str, list[RecoveryCode]] = defaultdict(list)
    for row in connection.execute(devices.select().order_by(devices.c.paired)):
        owned[row.person].append(convert(row, Device, from_attributes=True))
    for row in connection.execute(recovery_codes.select()):
        codes[row.person].append(RecoveryCode(row.hash, row.made))
    return [Person(each, tuple(owned[each]), tuple(codes[each])) for each in owned]


def save_person(connection: sa.Connection, person: Person, *absorbed: str) -> None:
    """Saves a person, in place of what was kept of them and of the people with these ids."""
    for table, rows in ((devices, person.devices), (recovery_codes, person.codes)):
        connection.execute(table.delete().where(table.c.person.in_([person.id, *absorbed])))
        if values := [asdict(row) | {"person": person.id} for row in rows]:
            connection.execute(table.insert(), values)
    removed = [device.key_hash for device in person.devices if device.removed]
    connection.execute(subscriptions.delete().where(subscriptions.c.key_hash.in_(removed)))


class PeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def everyone(self) -> list[Person]:
        with self._database.transaction(writing=False) as connection:
            return people_in(connection)

    def save(self, person: Person, *absorbed: str) -> None:
        with self._database.transaction(writing=True) as connection:
            save_person(connection, person, *absorbed)

    def leave_owners_link(self, code_hash: str, made: float) -> None:
        """Leaves an owner's link for the server to take, in place of any that is still there."""
        link = recovery_codes.insert().values(hash=code_hash, person=_OWNERS_LINK, made=made)
        self._database.write(recovery_codes.delete().filter_by(person=_OWNERS_LINK), link)

    def take_owners_link(self, code_hash: str) -> float | None:
        """Uses up an owner's link, and returns when it was made. A wrong guess writes nothing."""
        link = (recovery_codes.c.person == _OWNERS_LINK) & (recovery_codes.c.hash == code_hash)
        if not (found := self._database.read(recovery_codes.select().where(link))):
            return None
        self._database.write(recovery_codes.delete().where(link))
        return float(found[0].made)

    def note_use(self, moments: Mapping[str, float]) -> None:
        """Notes when each of these keys, by its hash, was last used."""
        update = devices.update().where(devices.c.key_hash == sa.bindparam("hash"))
        with self._database.transaction(writing=True) as connection:
            connection.execute(update, [{"hash": key, "used": at} for key, at in moments.items()])
