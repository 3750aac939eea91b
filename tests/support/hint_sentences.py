"""Every sentence that a hint can say, and what must be so for it to be true."""

import re
from collections import Counter

from tests.support.truth import can_force, measured
from witchtable.games.covens.bots.cunning.appraisal import appraise
from witchtable.games.covens.bots.cunning.beliefs import beliefs_of
from witchtable.games.covens.bots.promises import cards_left
from witchtable.games.covens.knowledge.history import last_census
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import KINDS, WITCHES, card_name, coven_in, living_suits
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.events import RoundBegan
from witchtable.games.covens.rules.talk import Proposed

_PARTS = {
    "TOWN": r"(Town \d|your?)",
    "HAND": r"(Town \d|your)(?:'s)? hand",
    "CARDS": r"([\w ]+?)",
    "TRAP": "(a Ritual|the Fake Witch)",
    "HELD": "(a coven|two witches of a coven)",
    "HAS": "(has|probably has|may have)",
    "PERCENT": r"[<>]?(\d+)%",
}
_MEASURES = {
    "a Ritual": "ritual",
    "the Fake Witch": "fake",
    "a coven": "coven",
    "two witches of a coven": "pair",
}
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}


def alike(cards, captured):
    """The most witches of one coven that can still be made."""
    counts = (sum(card in (suit, "wild") for card in cards) for suit in living_suits(captured))
    return max(counts, default=0)


def _witches(cards):
    return [card for card in cards if card in WITCHES]


def _cards(words):
    if words == "a witch":
        return list(WITCHES)
    once = [kind for kind in KINDS if kind == words or card_name(kind) in words]
    return once + [kind for kind in KINDS if f"two {kind} witches" in words] * 2


class Moment:
    """A hint's move in one game that its seat cannot tell from the real one."""

    def __init__(self, sight, move, state, states):
        self.sight, self.move, self.state, self.states = sight, move, state, states
        self.after, self.events = COVENS.apply(state, move)
        self.own = state.hand(move.seat) if move.seat else ()
        self.left = cards_left(self.own, move) if move.seat else ()
        self.picked = getattr(move, "town", None) or getattr(move, "to", sight.view.handing_to)
        self.plans = [it for it in last_census(sight.history)[1] if isinstance(it, Proposed)]
        self.figures = []
        """What was said of a chance, as the least and the most that it can mean, and the truth."""

    def now(self, measure, town):
        return measured(measure, self.state, town, m.Hunt(0, town))

    def then(self, measure, town):
        return measured(measure, self.state, town, self.move)

    def holds(self, town, *kinds):
        return any(card in kinds for card in self.state.hand(town))

    def has(self, verb, truth):
        """Only the plain verb is a promise. The tests of the odds hold the others to account."""
        if not verb.startswith(("probably", "may")):
            return truth
        self.figures.append((*((0.5, 1) if "probably" in verb else (0, 0.5)), truth))
        return True

    def chance_of_a_witch(self, percent):
        self.figures.append((*[int(percent) / 100] * 2, self.now("witch", self.picked)))
        return True

    def is_armed(self, trap):
        return bool(self.state.captured) if trap == "fake" else self.state.rituals == 1

    def ends_the_round(self, events):
        return any(isinstance(event, RoundBegan) for event in events)

    def is_held_back(self, words, town):
        (card,) = _cards(words)
        return town == self.picked and card in set(self.sight.view.to_deal) - {self.move.card}

    def would_join(self, town, held, denied):
        """How many witches of one coven the town would have had."""
        assert self.is_held_back(denied, town)
        assert not Counter(_cards(held)) - Counter(self.state.hand(town))
        joined = _cards(held) + _cards(denied)
        assert alike(joined, self.state.captured) == len(joined)
        return len(joined)

    def is_rated(self, percent, town):
        moves = self.sight.moves
        towns = appraise(beliefs_of(self.sight), moves)[moves.index(type(self.move)(0, town))]
        return abs(int(percent) - 100 * (1 - towns)) <= 1

    def moves_in_place(self, town, place):
        towns = list(self.state.towns)
        return (towns * 2)[self.move.first - 1 :][: len(towns)][_PLACES[place]] == town


# Each check gets the moment, and then the sentence's parts, with a town as its number.
SENTENCES = {
    "It is the only move there is.": lambda x: list(x.sight.moves) == [x.move],
    "Catch one more witch, and you win.": lambda x: len(x.state.captured) == 4,
    "If the Hunter catches one more witch, you lose.": lambda x: len(x.state.captured) == 4,
    "You can win with one hunt! It cannot miss in HAND.": lambda x, town: (
        can_force(x.states, [x.move]) and x.then("witch", town) + x.then("fake", town) == 1
    ),
    "You can win with two hunts! Start with TOWN.": lambda x, _: can_force(x.states, [x.move]),
    "TOWN HAS a coven! Break it before the Census.": lambda x, town, verb: x.has(
        verb, x.now("coven", town)
    ),
    "TOWN HAS two witches of a coven.": lambda x, town, verb: x.has(verb, x.now("pair", town)),
    "Beware: TOWN HAS TRAP, which would (?:lose you the game|free your witches).": (
        lambda x, town, verb, trap: (
            town != x.picked and x.is_armed(trap) and (verb != "has" or x.holds(town, trap))
        )
    ),
    "It is safe: TOWN has no Ritual and no Fake Witch.": lambda x, town: (
        town == x.picked and not x.holds(town, "fake", "ritual")
    ),
    "TOWN has only witches, so a hunt there cannot miss.": lambda x, at: x.now("witch", at) == 1,
    "TOWN has no witch(?: to hide behind [\\w ]+|, so asking moves none into danger)?.": (
        lambda x, town: town == x.picked and not x.holds(town, *WITCHES)
    ),
    "Your best chance of a witch is with TOWN: PERCENT.": lambda x, town, percent: (
        town == x.picked and x.chance_of_a_witch(percent)
    ),
    "A hunt there may find a witch: the chance is PERCENT.": Moment.chance_of_a_witch,
    "With no cards, TOWN would draw a new one at the Census.": lambda x, town: (
        (town, x.state.hand(town), bool(x.state.deck)) == (x.picked, (), True)
        and x.ends_the_round(x.events)
    ),
    "The Townsfolk makes TRAP harder to hit in HAND, if one is there.": lambda x, trap, town: (
        town == x.picked and x.is_armed(trap)
    ),
    "The Hunt is over, so the Townsfolk hides no witch this round.": lambda x: x.ends_the_round(
        x.events
    ),
    "Keep the Townsfolk away from TOWN, where a witch is easier to catch.": lambda x, town: (
        town != x.picked and not x.ends_the_round(x.events)
    ),
    "Any town is about as good: your chance to win is PERCENT.": lambda x, percent: x.is_rated(
        percent, x.picked
    ),
    "You win more often than if you pick TOWN: PERCENT against PERCENT.": (
        lambda x, town, own, other: (
            int(own) > int(other) and x.is_rated(own, x.picked) and x.is_rated(other, town)
        )
    ),
    "Every card left to deal is CARDS.": lambda x, card: {*x.sight.view.to_deal} == {*_cards(card)},
    "It makes a witch easier to catch in HAND.": lambda x, town: (
        x.then("witch", town) > x.now("witch", town) or x.now("witch", town) == 1
    ),
    "It keeps CARDS away from any witch in HAND.": Moment.is_held_back,
    "Every card must go somewhere. This saves CARDS for later.": lambda x, card: x.is_held_back(
        card, x.picked
    ),
    "TOWN has CARDS, so CARDS would make a coven.": lambda x, *said: x.would_join(*said) == 3,
    "TOWN has CARDS, so do not add CARDS.": Moment.would_join,
    "You have a coven! Keep it until the next Census to win.": lambda x: coven_in(x.left),
    "You have a coven, but this move breaks it up.": lambda x: (
        coven_in(x.own) and not coven_in(x.left)
    ),
    "You have CARDS(. One more makes a coven|, but one should go).": lambda x, cards, fate: (
        not Counter(_cards(cards)) - Counter(x.own)
        and alike(_cards(cards), x.state.captured) == alike(x.own, x.state.captured) == 2
        and (alike(x.left, x.state.captured) == 2) == ("One more" in fate)
    ),
    "With this spell: (.+)": lambda x, effect: (
        effect in [slot.spell.description for slot in x.after.slots if slot.active]
    ),
    "Someone has voted for TOWN already, so agree.": lambda x, town: (
        x.move.first == town in [each.nominated for each in x.sight.view.towns]
    ),
    "The plan is for TOWN to go first.": lambda x, town: (
        x.move.first == town
        and town in [it.town or it.seat for it in x.plans if it.plan in ("first", "hide")]
    ),
    "The Hunter holds too many witches for a coven now. Two Rituals still win.": lambda x: (
        not living_suits(x.state.captured)
    ),
    r"(The|A good) plan is to gather (\w+) witches in HAND.": lambda x, whose, suit, town: (
        suit in living_suits(x.state.captured)
        and (whose != "The" or (suit, town) in [(it.card, it.town) for it in x.plans])
    ),
    r"With this vote, TOWN would move (\w+).": Moment.moves_in_place,
    "It keeps to what the towns agreed.": lambda x: (
        {it.plan for it in x.plans} & {"send", "hide", "fetch"}
    ),
    "This (puts|probably puts|may put) HELD in HAND[.!]": lambda x, verb, held, town: (
        town == x.picked and x.has(verb, x.then(held, town))
    ),
    "You have no witch to (?:send|hide, so you can spare a Townsfolk).": lambda x: (
        not _witches(x.own) and getattr(x.move, "card", "townsfolk") == "townsfolk"
    ),
    "(?:By asking|This way), you keep your (witch|witches)(?: and gain a card)?.": lambda x, kept: (
        _witches(x.own) == _witches(x.left) != []
        and (kept == "witch") == (len(_witches(x.own)) < 2)
    ),
    "No hunt can reach her in the woods.": lambda x: x.after.woods in WITCHES,
    "No witch is in the woods, so this puts none in danger.": lambda x: (
        x.state.woods not in WITCHES
    ),
    "The Fake Witch has nobody to free yet, and counts as a witch if caught.": lambda x: (
        x.move.card == "fake" and not x.state.captured
    ),
    "A first Ritual helps the Hunter, who then deals the cards.": lambda x: (
        x.move.card == "ritual" and not x.state.rituals
    ),
    "CARDS (is|may be) in the woods.": lambda x, cards, verb: (
        verb != "is" or x.state.woods in _cards(cards.lower())
    ),
    "TOWN HAS CARDS to give.": lambda x, town, verb, cards: (
        town == x.picked and (verb != "has" or x.holds(town, *_cards(cards)))
    ),
    "You hold only witches, so a hunt in your hand could not miss.": lambda x: (
        len(_witches(x.own)) == len(x.own)
    ),
    "A hunt in your hand is then less likely to find a witch.": lambda x: (
        0 < x.then("witch", x.move.seat) < x.now("witch", x.move.seat)
    ),
    "A hunt in your hand can then find no witch.": lambda x: not _witches(x.left),
    "It sets a trap.": lambda x: x.move.card in ("fake", "ritual"),
    "You keep a trap.": lambda x: {"fake", "ritual"} & set(x.left),
    r"If the Hunter finds the Fake Witch, (\w+) witch(?: goes|es go) free.": lambda x, count: (
        count == ("no", "one", "two", "three", "four")[len(x.state.captured)] != "no"
    ),
    "If the Hunter finds (this Ritual|two Rituals), you win.": lambda x, which: (
        x.is_armed("ritual") == (which == "this Ritual")
    ),
    "It helps to hide any witch in HAND.": lambda x, town: (
        town == x.picked and x.move.card not in WITCHES
    ),
}


def _pattern(form):
    form = re.sub(r"\.(?![+!])", r"\\.", form)
    return re.compile(re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form) + "(?: |$)")


_PATTERNS = {form: _pattern(form) for form in SENTENCES}


def check(reason, moment):
    """Asserts all that a reason says, with the towns by number, and gives its sentences' forms."""
    forms = []
    while reason:
        matches = ((form, pattern.match(reason)) for form, pattern in _PATTERNS.items())
        form, match = next((each for each in matches if each[1]), (None, None))
        assert match, f"Nothing checks: {reason}"
        parts = [_part(words, moment.move.seat) for words in match.groups()]
        assert SENTENCES[form](moment, *parts), match[0]
        forms.append(form)
        reason = reason[match.end() :]
    return forms


def _part(words, seat):
    if words in ("you", "your"):
        return seat
    return int(words[5:]) if re.fullmatch(r"Town \d", words) else _MEASURES.get(words, words)
