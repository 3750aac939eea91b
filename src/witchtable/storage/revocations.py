"""Keeping shut, through a restore, the ways in that have been shut since the backup was made."""

import contextlib
from typing import Any

import msgspec
import sqlalchemy as sa

from witchtable.storage.people_store import OWNER, Person, people_in, save_person
from witchtable.storage.schema import keys, tables

# Rows that cannot be read must not stop the restore that is to mend them.
_DAMAGE = (sa.exc.OperationalError, msgspec.MsgspecError, AttributeError, LookupError, TypeError)


def carry_over(present: sa.Connection, backup: sa.Connection) -> None:
    """Changes a copy of the backup, which is about to replace the present database."""
    people: list[Person] = []
    with contextlib.suppress(*_DAMAGE):
        people = people_in(present)
    _carry_people(backup, people)
    listing = sa.select(tables.c.code, tables.c.updated)
    earlier = {row.code: row.updated for row in backup.execute(listing)}
    for code, updated in present.execute(listing).all():
        with contextlib.suppress(*_DAMAGE):
            if code in earlier and updated > earlier[code]:
                _carry_links(backup, code, _setup_in(present, code), updated)


def _setup_in(connection: sa.Connection, code: str) -> Any:
    query = sa.select(tables.c.setup).where(tables.c.code == code)
    return msgspec.json.decode(connection.execute(query).scalar_one())


def _carry_people(backup: sa.Connection, people: list[Person]) -> None:
    """Whoever has shut a way in stays as they are, since a newer device may be all they have."""
    earlier = {each.key_hash: person for person in people_in(backup) for each in person.devices}
    seated = set(backup.scalars(sa.select(keys.c.hash)))
    for person in people:
        hashes = {each.key_hash for each in person.devices}
        were = {earlier[each] for each in hashes & earlier.keys()}
        if (were or hashes & seated) and _has_shut_a_way(person, were):
            ids = [each.id for each in were]
            if OWNER in (person.id, *ids):  # the backup's owner may have had other devices
                were |= {each for each in earlier.values() if each.id == OWNER}
            devices = {each.key_hash: each for was in were for each in was.devices}
            gone = {key for key, each in devices.items() if each.removed}
            devices |= {each.key_hash: each for each in person.devices if each.key_hash not in gone}
            kept_id = OWNER if OWNER in ids else person.id
            kept = Person(kept_id, tuple(devices.values()), person.codes)
            save_person(backup, kept, *ids)
            earlier |= dict.fromkeys(devices, kept)


def _has_shut_a_way(person: Person, were: set[Person]) -> bool:
    """Whether they have since removed a device, or replaced their recovery code."""
    gone = {each.key_hash for was in were for each in was.devices if each.removed}
    has_removed = any(each.removed and each.key_hash not in gone for each in person.devices)
    old_codes = {code for was in were for code in was.codes} - set(person.codes)
    return has_removed or any(new.made > old.made for new in person.codes for old in old_codes)


def _carry_links(backup: sa.Connection, code: str, now: dict[str, Any], updated: float) -> None:
    """A table keeps its present invitation, and loses the links that have been cancelled."""
    before = msgspec.json.encode(then := _setup_in(backup, code))
    hosting, hosting_now = then.get("hosting", {}), now.get("hosting", {})
    if secret := hosting_now.get("invitation_secret"):
        hosting = then["hosting"] = hosting | {"invitation_secret": secret}
    if hosting.get("watch_code") not in (None, watch_code := hosting_now.get("watch_code")):
        hosting["watch_code"] = watch_code
        if watch_code is None:
            hosting.pop("agreed_to_readers", None)
    working = {each for player in now.get("players", ()) for each in player["key_hashes"]}
    cancelled: set[str] = set()
    for player in then.get("players", ()):
        cancelled |= {key for key, _ in player.get("let_in_by", ())} - working
        player["key_hashes"] = [each for each in player["key_hashes"] if each not in cancelled]
    if (after := msgspec.json.encode(then)) != before:
        values = {"setup": after.decode(), "watch_code": hosting.get("watch_code")}
        change = tables.update().where(tables.c.code == code).values(updated=updated, **values)
        table_id = backup.scalar(change.returning(tables.c.id))
        backup.execute(keys.delete().where(keys.c.table_id == table_id, keys.c.hash.in_(cancelled)))
