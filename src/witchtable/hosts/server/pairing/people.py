"""Everyone who has paired devices. They are all in memory, so no request waits to learn who it is.

A seat holds the hash of the key that took it, and pairing changes no table: each of a person's
keys simply opens the seats of all the others.
"""

import asyncio
import contextlib
import time
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from witchtable.core import limits
from witchtable.hosts.server.pairing import codes, joining
from witchtable.hosts.server.pairing.invitations import Invitations, Made
from witchtable.storage.errors import StoreError
from witchtable.storage.people_store import OWNER, Device, PeopleStore, Person, RecoveryCode
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import TERMINAL, Visitor, new_code
from witchtable.web.access.pairings import Pairings


class Asker(NamedTuple):
    key_hash: str
    name: str
    """What to call their device."""
    direct: bool = False
    """Whether they are at this computer, with no sign of a proxy."""


class Offer(NamedTuple):
    """Whom a code would pair a device with."""

    person: Person
    maker: str | None
    """The hash of a key that the code came from, or None if a command made it."""


class People(Pairings):
    def __init__(self, store: PeopleStore) -> None:
        self.invitations = Invitations()
        self._store, self._lock = store, asyncio.Lock()
        self._people: dict[str, Person] = {}
        self._by_key: dict[str, Person] = {}
        self._by_code: dict[str, Person] = {}
        self._visitors: dict[str, Visitor] = {}
        """For each device that has not been removed."""
        self._used: dict[str, float] = {}
        self._noted = 0.0
        """The store knows of every use up to this moment."""
        self._watchers: dict[asyncio.Event, Visitor] = {}

    async def reload(self) -> None:
        async with self._lock:
            everyone = await asyncio.to_thread(self._store.everyone)
            self._people, self._by_key, self._by_code, self._visitors = {}, {}, {}, {}
            for person in everyone:
                self._remember(person)
            self._tell_watchers()

    # Who is asking

    def visitor(self, key_hash: str) -> Visitor:
        if self.is_removed(key_hash):
            raise NotAllowed("This device was removed, so it has no games. Pair it again to play.")
        if key_hash not in self._visitors:
            return Visitor(key_hash)
        self._used[key_hash] = time.time()
        return self._visitors[key_hash]

    @property
    def has_owner(self) -> bool:
        return OWNER in self._people

    def is_owner(self, key_hash: str) -> bool:
        return key_hash in self._visitors and self._visitors[key_hash].local

    def is_removed(self, key_hash: str) -> bool:
        return key_hash in self._by_key and key_hash not in self._visitors

    @contextlib.contextmanager
    def watching(self, visitor: Visitor) -> Iterator[asyncio.Event]:
        self._watchers[changed := asyncio.Event()] = visitor
        try:
            yield changed
        finally:
            del self._watchers[changed]

    def devices_with(self, key_hash: str) -> list[Visitor]:
        """Those that open a seat which holds this hash."""
        person = self._people.get(OWNER) if key_hash == TERMINAL else self._by_key.get(key_hash)
        if person is None:
            return [Visitor(key_hash)]
        return [self._visitors[device.key_hash] for device in joining.in_use(person)]

    def person_of(self, asker: Asker) -> Person:
        """A key that stands alone is a person with one device, who is not saved until needed."""
        self.visitor(asker.key_hash)  # it may have been removed since it asked
        if person := self._by_key.get(asker.key_hash):
            return self._with_latest_use(person)
        return Person(new_code(), (Device(asker.key_hash, asker.name, time.time(), time.time()),))

    # Pairing

    async def invite(self, asker: Asker) -> Made:
        async with self._lock:
            if asker.key_hash not in self._visitors:
                await self._save(self.person_of(asker))
            return self.invitations.make(asker.key_hash)

    async def collect_link(self, typed: str) -> None:
        """`witchtable owner-link` runs in another process, and leaves its link in the store."""
        code_hash = codes.hash_of(typed)
        if codes.is_of_a_link(typed) and not self.invitations.find(code_hash):
            async with self._lock:
                if made := await asyncio.to_thread(self._store.take_owners_link, code_hash):
                    self.invitations.adopt_for_owner(code_hash, made)

    def offer(self, typed: str, asker: Asker) -> Offer:
        """Asking uses nothing up."""
        code_hash = codes.hash_of(typed)
        if person := self._by_code.get(code_hash):
            knowing = (each.key_hash for each in person.devices if each.knows_code)
            return Offer(self._with_latest_use(person), next(knowing, person.devices[0].key_hash))
        invitation = self.invitations.find(code_hash)
        if invitation and invitation.maker in self._visitors:
            return Offer(self._with_latest_use(self._by_key[invitation.maker]), invitation.maker)
        if invitation and invitation.maker is None:
            if invitation.only_direct and not asker.direct:
                raise NotAllowed("That link works only on the computer that runs Witchtable.")
            return Offer(self._with_latest_use(self._people.get(OWNER, Person(OWNER))), None)
        if len(codes.as_meant(typed)) == codes.RECOVERY_LENGTH:
            raise NotAllowed("That is no recovery code here. Check it, and that it is your latest.")
        raise NotAllowed(
            "That pairing code is mistyped, used or out of date. Each works once, for "
            f"{limits.PAIRING_MINUTES} minutes. Make a new one where you made this one."
        )

    async def pair(self, typed: str, asker: Asker) -> None:
        async with self._lock:
            offer, guest = self.offer(typed, asker), self.person_of(asker)
            person = joining.joined(offer.person, offer.maker, guest, asker.key_hash)
            code_hash = codes.hash_of(typed)
            if code_hash in self._by_code:
                person = joining.changed(person, [asker.key_hash], knows_code=True)
            elif offer.person.id == guest.id:  # a link opened where it was made is still needed
                if offer.maker is None:
                    self.invitations.use_up(code_hash)
                return
            await self._save(person, offer.person.id, guest.id)
            self.invitations.use_up(code_hash)

    async def make_recovery_code(self, asker: Asker) -> str:
        code = codes.new_code(codes.RECOVERY_LENGTH)
        async with self._lock:
            await self._keep_code(asker, code, time.time())
        return code

    async def first_recovery_code(self, asker: Asker, key: str) -> str | None:
        """For a person who has none. Asking again gives the same, for as long as that works."""
        async with self._lock:
            if not self.person_of(asker).codes:
                now = time.time()
                await self._keep_code(asker, codes.first_code(key, now), now)
            for kept in self.person_of(asker).codes:
                if codes.hash_of(code := codes.first_code(key, kept.made)) == kept.hash:
                    return code
        return None

    async def _keep_code(self, asker: Asker, code: str, made: float) -> None:
        person = joining.forgetting_codes(self.person_of(asker))
        person = joining.changed(person, [asker.key_hash], knows_code=True)
        await self._save(replace(person, codes=(RecoveryCode(codes.hash_of(code), made),)))

    async def remove(self, asker: Asker, key_hash: str) -> set[str]:
        """Returns the hashes of all that go. None may come back by a code that it has seen."""
        async with self._lock:
            person = self.person_of(asker)
            going = joining.going_with(person, key_hash, asker.key_hash)
            gone = {key_hash, *(each.key_hash for each in going)}
            is_known = any(each.knows_code for each in person.devices if each.key_hash in gone)
            if is_known and key_hash != asker.key_hash and not self.is_removed(key_hash):
                person = joining.forgetting_codes(person)
            person = joining.without(person, gone)
            if not joining.in_use(person) and not person.codes:
                raise NotAllowed(
                    "This is the only way in to your games. "
                    "First pair another device, or make a recovery code."
                )
            await self._save(person)
        return gone

    # Keeping

    async def _save(self, person: Person, *absorbed: str) -> None:
        await asyncio.to_thread(self._store.save, person, *absorbed)
        for each in (person.id, *absorbed):
            for code in self._people.pop(each, Person(each)).codes:
                del self._by_code[code.hash]
        self._remember(person)
        self._tell_watchers()

    def _remember(self, person: Person) -> None:
        self._people[person.id] = person
        self._by_code |= {code.hash: person for code in person.codes}
        paired = frozenset(device.key_hash for device in person.devices)
        for device in person.devices:
            key_hash = device.key_hash
            self._by_key[key_hash] = person
            if device.removed:
                self._visitors.pop(key_hash, None)
            else:
                self._visitors[key_hash] = Visitor(key_hash, person.id == OWNER, paired=paired)

    def _tell_watchers(self) -> None:
        for changed, was in self._watchers.items():
            if was.key_hash:
                now = self._visitors.get(was.key_hash) or Visitor(was.key_hash)
                if self.is_removed(was.key_hash) or {*now.hashes} != {*was.hashes}:
                    changed.set()

    def _with_latest_use(self, person: Person) -> Person:
        latest = (replace(it, used=self._used.get(it.key_hash, it.used)) for it in person.devices)
        return replace(person, devices=tuple(latest))

    async def note_use(self) -> None:
        """Tells the store when each device was last used."""
        async with self._lock:
            if unsaved := {key: at for key, at in self._used.items() if at > self._noted}:
                with contextlib.suppress(StoreError):  # it is tried again next time
                    await asyncio.to_thread(self._store.note_use, unsaved)
                    self._noted = max(unsaved.values())
