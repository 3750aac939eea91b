"""Pairing links. Each lasts only minutes, so they are kept in memory, and by their hashes."""

import time
from typing import NamedTuple

from witchtable.core import limits
from witchtable.hosts.server.pairing import codes

_SECONDS = limits.PAIRING_MINUTES * 60


class Invitation(NamedTuple):
    maker: str | None
    """The hash of the key that made it, or None for a command, whose link makes an owner."""
    until: float
    only_direct: bool = False
    """Whether it works only at the server's own computer."""


class Made(NamedTuple):
    """Two ways to take up one invitation."""

    typed: str
    linked: str


class Invitations:
    def __init__(self) -> None:
        self._open: dict[str, Invitation] = {}

    def make(self, maker: str) -> Made:
        """A device has one at a time."""
        self.cancel(maker)
        made = Made(codes.new_code(codes.PAIRING_LENGTH), codes.new_code(codes.LINK_LENGTH))
        for code in made:
            self._keep(codes.hash_of(code), Invitation(maker, time.time() + _SECONDS))
        return made

    def make_for_owner(self, only_direct: bool) -> str:
        code = codes.new_code(codes.LINK_LENGTH)
        self._keep(codes.hash_of(code), Invitation(None, time.time() + _SECONDS, only_direct))
        return code

    def adopt_for_owner(self, code_hash: str, made: float) -> None:
        """One that a command has made, outside the server."""
        self._keep(code_hash, Invitation(None, made + _SECONDS))

    def find(self, code_hash: str) -> Invitation | None:
        found = self._open.get(code_hash)
        return found if found and found.until > time.time() else None

    def use_up(self, code_hash: str) -> None:
        if (used := self._open.pop(code_hash, None)) and used.maker:
            self.cancel(used.maker)

    def cancel(self, maker: str) -> None:
        self._open = {key: each for key, each in self._open.items() if each.maker != maker}

    def _keep(self, code_hash: str, invitation: Invitation) -> None:
        now = time.time()
        self._open = {key: each for key, each in self._open.items() if each.until > now}
        self._open[code_hash] = invitation
