"""What each sentence of a puzzle claims, read from its words. An unknown sentence is an error."""

import re
from collections import Counter
from fractions import Fraction
from functools import cached_property
from math import prod

from tests.support import puzzle_play as play
from witchtable.games.covens.puzzles.collection import read_move
from witchtable.games.covens.rules import events as e
from witchtable.games.covens.rules.cards import SUITS, WITCHES, coven_in
from witchtable.games.covens.rules.engine import COVENS
from witchtable.games.covens.rules.moves import Ask, Hunt

NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
HARMLESS = {"townsfolk", "ritual"}
NOUNS = {
    "witch": set(WITCHES),
    "harmless card": HARMLESS,
    "Townsfolk": {"townsfolk"},
    "Ritual": {"ritual"},
    "Fake Witch": {"fake"},
    **{f"{card} witch": {card} for card in WITCHES},
    **{f"{suit} or wild witch": {suit, "wild"} for suit in SUITS},
}
CLAIMS = []


def counted(words):
    """`two love witches` gives 2 and {"love"}."""
    first, _, noun = words.partition(" ")
    count = 1 if first in ("a", "the") else NUMBERS.index(first)
    return count, NOUNS[re.sub(r"(?<=itch)es$|s$", "", noun)]


def kinds(words):
    """Of `a witch`, or of `a love witch or a Townsfolk`."""
    return set().union(*(counted(each)[1] for each in re.split(r"(?:,| or) (?=a |the )", words)))


def cards(words):
    parts = map(counted, re.split(r", | and ", words))
    return tuple(sorted(card for count, (card,) in parts for _ in range(count)))


def among(hand, group):
    return sum(card in group for card in hand)


def numbers(words):
    return [int(each) for each in re.findall(r"\d+", words)]


def claim(pattern):
    """T stands for a town's number, N for an arrow's, and X for any words."""
    pattern = re.sub(r"\b[TN]\b", r"(\\d)", re.escape(pattern).replace(r"\ ", " "))
    pattern = re.sub(r"\bX\b", "(.+?)", pattern)
    pattern = re.sub(r"\\\[(.*?)\\\]", lambda m: "(?:" + m[1].replace("\\|", "|") + ")", pattern)

    def register(check):
        CLAIMS.append((re.compile(pattern), check))
        return check

    return register


class Reader:
    def __init__(self, puzzle, fitting):
        self.puzzle, self.fitting, self.me = puzzle, fitting, puzzle.seat
        self.worlds, self.truth = fitting.worlds, fitting.truth
        self.answer = puzzle.right[0]

    def is_true(self, sentence):
        for pattern, check in CLAIMS:
            if found := pattern.fullmatch(sentence):
                return check(self, *[int(x) if x.isdigit() else x for x in found.groups()])
        raise AssertionError(f"No claim reads: {sentence}")

    def always(self, holds):
        return bool(self.worlds) and all(map(holds, self.worlds))

    def could(self, holds):
        return any(map(holds, self.fitting.real))

    def saw(self, event):
        return event in self.fitting.seen

    def arrow(self, number):
        """As the seat was told of it."""
        return self.worlds[0].arrows[number - 1][0].told_to(self.me)

    @cached_property
    def coven(self):
        return int(self.puzzle.about.split()[1])

    @cached_property
    def after_the_right_move(self):
        move = read_move(self.puzzle.right[0])
        states = {world.now for world in self.worlds}
        return [each for state in states for each in play.outcomes(state, move)]


def _sent(world, number):
    event = world.arrows[number - 1][0]
    return event.left if isinstance(event, e.Swapped) else event.card


def _sender(event):
    return event.town if isinstance(event, e.Swapped) else event.giver


def _before(world, number, town):
    return world.arrows[number - 1][1].hand(town)


def _brought(world, number, town):
    event = world.arrows[number - 1][0]
    if isinstance(event, e.Swapped):
        return event.found if event.town == town else None
    return event.card if event.to == town else None


# What was seen


@claim("Only X began Travel with X.")
def _(r, towns, card):
    group = kinds(card)
    holders = lambda w: [t for t in w.began.towns if among(w.began.hand(t), group)]  # noqa: E731
    return r.always(lambda w: holders(w) == numbers(towns))


@claim("No town began Travel with X.")
def _(r, card):
    group = kinds(card)
    return r.always(lambda w: not any(among(hand, group) for hand in w.began.hands))


@claim("Town T began Travel with X, and could have kept it.")
def _(r, town, name):
    (card,) = kinds(name)

    def kept(w):
        sent = [_sent(w, n) for n, (event, _) in enumerate(w.arrows, 1) if _sender(event) == town]
        return sent.count(card) < w.began.hand(town).count(card) and card in w.now.hand(town)

    return r.always(lambda w: card in w.began.hand(town)) and r.could(kept)


@claim("Town T began Travel with X, and X unseen [card|cards].")
def _(r, town, seen, unseen):
    seen, unseen = Counter(cards(seen)), NUMBERS.index(unseen)
    hands = {w.began.hand(town) for w in r.worlds}
    hidden = sum(
        isinstance(x, e.Arrived) and (x.town, x.card) == (town, None) for x in r.fitting.seen
    )
    return hidden == unseen and all(
        seen <= Counter(hand) and len(hand) == seen.total() + unseen for hand in hands
    )


@claim("Town T began Travel with X.")
def _(r, town, words):
    if re.search(", | and ", words):
        return r.always(lambda w: w.began.hand(town) == cards(words))
    count, group = counted(words)
    return r.always(lambda w: among(w.began.hand(town), group) == count)


@claim("The woods held X when Travel began.")
def _(r, card):
    return r.always(lambda w: (w.began.woods,) == cards(card))


@claim("The Unseen cards include no X, so none can have arrived out of your sight.")
def _(r, noun):
    return not among(r.fitting.unaccounted, NOUNS[noun])


@claim("The Unseen cards include no X, so the woods began without one.")
def _(r, noun):
    absent = r.always(lambda w: w.began.woods not in NOUNS[noun])
    return absent and not among(r.fitting.unaccounted, NOUNS[noun])


@claim("Each of the Unseen cards is X.")
def _(r, card):
    return set(r.fitting.unaccounted) <= kinds(card)


@claim("You saw X go from Town T to Town T on arrow N.")
def _(r, card, giver, to, number):
    seen = r.arrow(number)
    return (seen.giver, seen.to, (seen.card,)) == (giver, to, cards(card))


@claim("You left X in the woods at arrow N.")
def _(r, card, number):
    return (r.arrow(number).left,) == cards(card)


@claim("You took X from the woods at arrow N.")
def _(r, card, number):
    return (r.arrow(number).found,) == cards(card)


@claim("The first hunt turned up X in Town T.")
def _(r, card, town):
    return r.saw(e.Revealed(town, *cards(card)))


@claim("The Townsfolk from the first hunt went to Town T.")
def _(r, town):
    return any(r.saw(e.Rehomed(source, town)) for source in r.truth.towns)


# What the arrows carried


@claim("Arrow N took only one card from Town T, so at least X stayed.")
def _(r, number, town, words):
    count, group = counted(words)
    return _sender(r.arrow(number)) == town and r.always(
        lambda w: among(_before(w, number, town), group) - (_sent(w, number) in group) >= count
    )


@claim("At arrow N, Town T had no X to X: arrow N reached it only afterwards.")
def _(r, number, town, noun, deed, later):
    in_order = later > number and _brought(r.worlds[0], later, town)
    return in_order and r.is_true(f"At arrow {number}, Town {town} had no {noun} to {deed}.")


@claim("At arrow N, Town T had no X to X.")
def _(r, number, town, noun, deed):
    kind = {"pass on": e.Passed, "leave in the woods": e.Swapped}[deed]
    fits = isinstance(r.arrow(number), kind) and _sender(r.arrow(number)) == town
    return fits and r.always(lambda w: not among(_before(w, number, town), NOUNS[noun]))


@claim("Town T then held only X, so X.")
def _(r, town, words, rest):
    number = numbers(rest)[-1]
    group = kinds(words if words.startswith(("a ", "the ")) else f"two {words}")
    held = r.always(lambda w: set(_before(w, number, town)) <= group)
    return held and _sender(r.arrow(number)) == town and r.is_true(f"So {rest}.")


@claim("Town T had no other way to get it, so X.")
def _(r, town, rest):
    return _brought(r.worlds[0], numbers(rest)[-1], town) and r.is_true(f"So {rest}.")


@claim("Town T had kept its only X, so X.")
def _(r, town, noun, rest):
    number = numbers(rest)[-1]
    only = r.always(lambda w: among(_before(w, number, town), NOUNS[noun]) == 1)
    return only and _sender(r.arrow(number)) == town and r.is_true(f"So {rest}.")


def _was(card, words):
    return (card in kinds(words.removeprefix("not "))) != words.startswith("not ")


@claim("So the card on arrow N was X.")
def _(r, number, words):
    return all(_was(card, words) for card in {w.arrows[number - 1][0].card for w in r.worlds})


@claim("So the card that Town T X the woods at arrow N was X.")
def _(r, town, deed, number, words):
    field = {"left in": "left", "took from": "found"}[deed]
    found = {getattr(w.arrows[number - 1][0], field) for w in r.worlds}
    return r.arrow(number).town == town and all(_was(card, words) for card in found)


# What a town holds now


@claim("So Town T cannot hold X.")
def _(r, town, card):
    return r.is_true(f"Town {town} holds no {card.partition(' ')[2]}.")


@claim("So Town T is sure to hold X.")
def _(r, town, card):
    group = kinds(card)
    return r.always(lambda w: among(w.now.hand(town), group))


@claim("So Town T holds X cards, and at most one is not a witch.")
def _(r, town, size):
    size = NUMBERS.index(size)
    enough = r.always(lambda w: among(w.now.hand(town), WITCHES) >= size - 1)
    return enough and len(r.truth.hand(town)) == size


@claim("Town T holds only X [card|cards].")
def _(r, town, size):
    return len(r.truth.hand(town)) == NUMBERS.index(size)


@claim("So Town T holds only X.")
def _(r, town, plural):
    group = kinds(f"two {plural}")
    return r.always(lambda w: set(w.now.hand(town)) <= group)


@claim("[So |]Town T holds [at most |]X.")
def _(r, town, words):
    count, group = counted(words)
    return r.always(lambda w: among(w.now.hand(town), group) <= count)


@claim("Even with X, Town T holds X.")
def _(r, arrows, town, words):
    lead_there = all(_brought(r.worlds[0], number, town) for number in numbers(arrows))
    return lead_there and r.is_true(f"Town {town} holds {words}.")


@claim("So the card in the woods is X.")
def _(r, card):
    return r.always(lambda w: w.now.woods in kinds(card))


@claim("Only X has enough witches in play for a coven.")
def _(r, suit):
    def suits(w):
        travelling = [*sum(w.began.hands, ()), w.began.woods]
        return {each for each in SUITS if among(travelling, {each, "wild"}) >= 3}

    return set().union(*map(suits, r.worlds)) == {suit}


@claim("That leaves Town T, which could have got the rest since.")
def _(r, town):
    return r.could(lambda w: coven_in(w.now.hand(town)) and not coven_in(w.began.hand(town)))


@claim("Town T could have got X by way of X.")
def _(r, town, name, arrows):
    (card,), route = cards(name), numbers(arrows)

    def carried(w, number):
        event = w.arrows[number - 1][0]
        return card in (_sent(w, number), getattr(event, "found", None))

    return r.could(
        lambda w: (
            card in w.now.hand(town)
            and _brought(w, route[-1], town) == card
            and all(carried(w, number) for number in route)
        )
    )


@claim("Town T could have got X unseen, at the Arrival.")
def _(r, town, name):
    (card,) = cards(name)
    doubtful = not r.always(lambda w: card in w.began.hand(town))
    return doubtful and r.could(lambda w: card in w.began.hand(town) and card in w.now.hand(town))


@claim("After X, Town T could be holding just X.")
def _(r, arrows, town, hand):
    lead_away = all(_sender(r.arrow(number)) == town for number in numbers(arrows))
    return lead_away and r.is_true(f"Town {town} could be holding just {hand}.")


@claim("Town T could be holding just X.")
def _(r, town, hand):
    hand = cards(hand)
    return r.could(lambda w: w.now.hand(town) == hand)


# Two hunts


@claim("Suppose that you hunt Town T, and it turns up X.")
def _(r, town, name):
    (card,) = cards(name)
    r.worlds = [w for w in r.fitting.worlds if card in w.now.hand(town)]
    return bool(r.worlds)


@claim("In that case, Town T holds only witches.")
def _(r, town):
    true = r.is_true(f"So Town {town} holds only witches.")
    r.worlds = r.fitting.worlds
    return true


@claim("Hunt Town T. If that misses, only witches are left, so hunt there again.")
def _(r, town):
    return r.answer == f"{town} {town}"


@claim("Hunt Town T, and if that misses, Town T.")
def _(r, first, second):
    return r.answer == f"{first} {second}"


@claim("Hunt Town T and then Town T, for the last two captures.")
def _(r, first, second):
    return r.answer == f"{first} {second}" and len(r.truth.captured) == 3


def _after_turning_up(r, name, town):
    """The states in which the second hunt would begin."""
    (card,), (first, second) = cards(name), numbers(r.answer)
    assert town == first
    for world in r.fitting.real:
        if card in world.now.hand(first):
            ways = play.rehomings(dict(play.hunted(world.now, first))[card])
            yield next(state for to, state in ways.items() if to != second)


@claim("You could turn up X in Town T, which would then have no cards left.")
def _(r, card, town):
    return any(not state.hand(town) for state in _after_turning_up(r, card, town))


@claim("You could turn up X in Town T, which the spell would then shield.")
def _(r, card, town):
    state = next(_after_turning_up(r, card, town))
    return state.effects.ward and Hunt(0, town) not in COVENS.moves(state, 0)


@claim("You could turn up X in Town T, and then X.")
def _(r, card, town, rest):
    name, _, elsewhere = rest.partition(" in Town ")
    second, (miss,) = int(elsewhere or town), cards(name)
    named = second == numbers(r.answer)[1] and miss not in WITCHES
    return named and any(miss in state.hand(second) for state in _after_turning_up(r, card, town))


@claim("You could turn up X in Town T.")
def _(r, card, town):
    state = next(_after_turning_up(r, card, town))
    return state.winner == "towns" or len(state.captured) < 4


# A coven's cover


@claim("You hold X and X harmless [cards|card]X")
def _(r, witches, harmless, rest):
    hand, (count, group) = r.truth.hand(r.me), counted(witches)
    strays = () if rest == "." else cards(rest.removeprefix(", and also ").removesuffix("."))
    others = tuple(card for card in hand if card not in group | HARMLESS)
    found = (among(hand, group), among(hand, HARMLESS), others)
    return found == (count, NUMBERS.index(harmless), strays)


@claim("Asking keeps all of your cover, even if the card that comes is not harmless.")
def _(r):
    return isinstance(read_move(r.answer), Ask)


@claim("You can spare X, and keep the coven whole.")
def _(r, card):
    whole = all(coven_in(state.hand(r.me)) for state in r.after_the_right_move)
    return whole and (read_move(r.answer).card,) == cards(card)


@claim("You can spare X, which is one card fewer to be caught by.")
def _(r, card):
    return r.is_true(f"You can spare {card}, and keep the coven whole.") and kinds(card) - HARMLESS


@claim("After this move, X a coven among X cards, and at least X [is|are] harmless.")
def _(r, who, size, harmless):
    size, harmless = NUMBERS.index(size), NUMBERS.index(harmless)
    hands = {state.hand(r.coven) for state in r.after_the_right_move}
    return who == ("you hold" if r.coven == r.me else f"Town {r.coven} holds") and all(
        coven_in(hand) and len(hand) == size and among(hand, HARMLESS) >= harmless for hand in hands
    )


@claim("The last Ritual is among them, and would win the game at once.")
def _(r):
    return r.truth.rituals == 1 and all("ritual" in s.hand(r.coven) for s in r.after_the_right_move)


@claim("So its chance is at least X, or X in X. No move makes sure of more.")
def _(r, working, wins, tries):
    terms = (term.split(" \N{MULTIPLICATION SIGN} ") for term in working.split(" + "))
    floor = min(play.covens_chance(state, r.coven) for state in r.after_the_right_move)

    def can_do_no_better(move):
        ends = (each for w in r.worlds for each in play.outcomes(w.now, move))
        return any(play.covens_chance(state, r.coven) <= floor for state in ends)

    adds_up = sum(prod(map(Fraction, term)) for term in terms) == Fraction(wins, tries) == floor
    return adds_up and all(map(can_do_no_better, COVENS.moves(r.truth, r.me)))


@claim("X could leave X with X: X.")
def _(r, cause, who, hand, worth):
    move, hand = read_move(r.answer), cards(hand)
    assert cause == (f"Even Town {move.town}'s best answer" if isinstance(move, Ask) else "That")
    assert who == ("you" if r.coven == r.me else f"Town {r.coven}")
    assert (worth == "no coven") == (not coven_in(hand))
    chance = Fraction(*numbers(worth)) if numbers(worth) else 0

    def at_best(w):
        ends = {s.hand(r.coven): play.covens_chance(s, r.coven) for s in play.outcomes(w.now, move)}
        return ends.get(hand) == max(ends.values()) == chance

    return r.could(at_best)
