"""The `random` bot: any legal move, with each card in hand as likely as any other."""

import random

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.rules.dealing import first_deal, open_towns
from witchtable.games.covens.rules.moves import Answer, Deal, Give, More, Swap
from witchtable.games.covens.rules.view import View


def choose(sight: Sight[View], rng: random.Random) -> Entry:
    if isinstance(sight.moves[0], Deal):
        cards = sight.view.to_deal or ()
        return first_deal(zip(rng.sample(open_towns(sight), len(cards)), cards, strict=True))
    hand = sight.view.hand
    copies = [
        hand.count(move.card) if isinstance(move, Give | Answer | More | Swap) else 1
        for move in sight.moves
    ]
    return rng.choices(sight.moves, copies)[0]
