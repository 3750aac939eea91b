"""The table "Who knows what" of Covens, written a second time to check the engine against.

It works only from the moves and the open summary, and never from events or views.
"""

from collections import Counter

import witchtable

HUNTER = 0


class Witness:
    """Plays a game, and notes each fact along with who may know it."""

    def __init__(self, options):
        self.game = witchtable.new_game("covens", **options)
        self._facts = []
        self._last_census = 0
        self._fog_spells = _fog_spells(options["spells"])

    def known_to(self, viewer):
        return [fact for fact, knowers in self._facts if knowers is None or viewer in knowers]

    def play(self, move):
        before = self.game.summary()
        self.game.play(move)
        after = self.game.summary()
        self._note({key: value for key, value in move.items() if key != "card"})
        self._note([len(hand) for hand in after["hands"]])
        if "card" in move:
            self._note(move["card"], self._who_sees_card(move, before, after))
        if move["do"] == "swap":
            self._note(before["woods"], {move["seat"]})
        if move["do"] == "reveal":
            for town, (held, holds) in _hands(before, after):
                self._note(Counter(held) - Counter(holds), {town})
        if after["round"] > self._last_census and after["waiting"] != ["chance"]:
            self._last_census = after["round"]
            self._note(after["hands"])

    def _note(self, fact, knowers=None):
        self._facts.append((fact, knowers))

    def _who_sees_card(self, move, before, after):
        receivers = {town for town, (was, now) in _hands(before, after) if len(now) > len(was)}
        if move["do"] == "reveal":
            return None
        if move["do"] != "draw":
            return {move["seat"], *receivers}
        if before["woods"] is None:
            return {HUNTER}
        at_arrival = self._last_census == before["round"]
        if at_arrival and self._fog_spells.isdisjoint(before["active"]):
            return {HUNTER, *receivers}
        return receivers


def _hands(before, after):
    return enumerate(zip(before["hands"], after["hands"], strict=True), 1)


def _fog_spells(spells):
    if isinstance(spells, str):
        return {"fog"}
    sides = [tile[side] for tile in spells for side in ("charm", "curse")]
    return {spell["name"] for spell in sides if spell["effects"].get("fog")}
