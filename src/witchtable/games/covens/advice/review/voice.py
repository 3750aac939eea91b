"""A review's claims in sentences. Nothing is worked out here."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from witchtable.core.words import counted, listed, number, sentence
from witchtable.games.covens.advice import claims as c
from witchtable.games.covens.advice.wording import FOUND, HELD, LIKELY, hand_of, names_of, percent
from witchtable.games.covens.rules.cards import (
    WITCHES,
    Cards,
    card_name,
    cards_name,
    coven_in,
)
from witchtable.games.covens.rules.names import BY_NUMBER, Names
from witchtable.games.covens.rules.seats import HUNTER
from witchtable.games.covens.rules.state import CAPTURES_TO_WIN, RITUALS_TO_WIN

_MOST_KINDS_NAMED = 2
_MOST_LINKS = 4


class Voice:
    def __init__(self, names: Names = BY_NUMBER) -> None:
        self._names = names

    def reason(self, reasons: Sequence[c.Reason]) -> str:
        """All but the chains."""
        return " ".join(self.tell(each) for each in reasons if not isinstance(each, c.Chain))

    def chains(self, reasons: Sequence[c.Reason]) -> str:
        chains = [each for each in reasons if isinstance(each, c.Chain)]
        told = " ".join(map(self.tell, chains))
        links = (link for chain in chains for link in chain.links)
        fed = any(link.how == "receive" and len(link.could_be) > 1 for link in links)
        if fed and any(map(_is_a_likely_coven, reasons)):
            return f"{told} Towns tend to pass a hand the witches that it needs."
        return told

    def tell(self, claim: c.Reason | c.Fact) -> str:
        match claim:
            case c.SureWin(town, 1):
                return f"A hunt in {self._hand(town)} was then sure to make the winning capture."
            case c.SureWin(town, hunts):
                first = self._names.of(town)
                return f"Starting with {first}, {number(hunts)} hunts were then sure to win."
            case c.Planned(suit, town):
                return f"The towns' plan was to gather {suit} witches in {self._hand(town)}."
            case c.Contrast():
                contrast = self._between_hunts(claim) if claim.hunting else self._after_each(claim)
                return f"{contrast} {self._stake(claim)}".rstrip()
            case c.Chain():
                return self._chain(claim)
            case c.RealHand(town, cards, changed):
                return f"{self._names.title(town)} {'now ' * changed}held {cards_name(cards)}."
            case c.Coven(town, suit):
                return f"A {suit} coven stood in {self._hand(town)}."
            case c.Spelled(effect):
                return effect
            case c.TurnedUp():
                return self._turned_up(claim)
            case c.Drawn(count, witches):
                brought = cards_name(witches) if witches else "no witch"
                return f"{sentence(counted(count, 'card'))} from the deck brought {brought}."
            case c.WoreHat(town):
                return f"The towns chose {self._names.of(town)} to go first."

    def _hand(self, town: int) -> str:
        return hand_of(town, self._names)

    def _between_hunts(self, claim: c.Contrast) -> str:
        high, low = sorted((claim.played, claim.better), key=lambda odds: -odds.chance)
        if found := FOUND.get(claim.measure):
            return (
                f"A hunt in {self._hand(high.town)} was {_likely(high.chance)} to turn up {found}, "
                f"against {_chance(low.chance)} in {self._hand(low.town)}."
            )
        was = "were" if high.town == self._names.reader else "was"
        return (
            f"{self._names.title(high.town)} {was} {_likely(high.chance)} to be holding "
            f"{HELD[claim.measure]}, against {_chance(low.chance)} for {self._names.of(low.town)}."
        )

    def _after_each(self, claim: c.Contrast) -> str:
        hand, found = self._hand(claim.played.town), FOUND.get(claim.measure)
        what = f"a hunt in {hand} finds {found}" if found else f"{hand} has {HELD[claim.measure]}"
        played, better = claim.played.chance, claim.better.chance
        answer = ", if the answer helps" if claim.asking else ""
        if not found and (played, better) in ((0, 1), (1, 0)):
            one, other = ("The better move", "the move played")[:: 1 if better else -1]
            left = f"{HELD[claim.measure]} in {hand}"
            return f"{sentence(one)} leaves {left}, and {other} does not{answer}."
        change = "raises" if better > played else "cuts"
        return (
            f"That {change} the chance that {what} "
            f"from {percent(played)} to {percent(better)}{answer}."
        )

    def _stake(self, claim: c.Contrast) -> str:
        match claim.measure:
            case "witch" if len(claim.captured) == CAPTURES_TO_WIN - 1:
                return "One more capture wins."
            case "fake":
                return f"It frees {counted(len(claim.captured), 'captive')}."
            case "ritual" if claim.rituals == RITUALS_TO_WIN - 1:
                return "A second Ritual wins the game for the towns."
            case "ritual":
                hunter = self._names.of(HUNTER)
                return f"The first lets {hunter} deal the cards, but a second wins for the towns."
            case "coven" if claim.hunting:
                return "Unless it is broken, a coven wins at the next Census."
            case "pair" if claim.hunting:
                return "Capturing one sends the other under the deck."
        return ""

    def _chain(self, chain: c.Chain) -> str:
        showed = f"{self._names.title(chain.town)} showed {cards_name(chain.shown)}."
        *first, last = list(self._links(chain)) or ["neither gained nor lost a card"]
        since = f"{', '.join(first)}, and {last}" if first else last
        return f"{showed} That hand {since}. {self._conclusion(chain)}"

    def _links(self, chain: c.Chain) -> Iterator[str]:
        """A long chain only counts the newcomers that cannot be what is sought."""
        is_long = len(chain.links) > _MOST_LINKS
        idle = [link for link in chain.links if is_long and _adds_none(link, chain.kinds)]
        idle = idle if len(idle) > 1 else []
        for link, run in groupby(link for link in chain.links if link not in idle):
            times = len(list(run))
            if link.how == "arrive":
                yield f"got {cards_name((link.card,) * times) if link.card else _new_cards(times)}"
            else:
                often = {1: "", 2: "twice "}.get(times, f"{number(times)} times ")
                yield often + self._link(link, _narrowed(link.could_be, chain.kinds))
        if idle:
            cards = counted(len(idle), "other card")
            yield f"along the way got {cards} that could not be {names_of(chain.kinds)[0]}"

    def _link(self, link: c.Link, narrowed: str) -> str:
        card, other = card_name(link.card), self._names.of(link.other or HUNTER)
        match link.how:
            case "receive":
                return f"got {card} from {other}{narrowed}"
            case "send":
                return f"passed {card} to {other}{narrowed if len(link.could_be) == 1 else ''}"
            case "swap" if link.found:
                return f"swapped {card} for {card_name(link.found)} in the woods"
            case "swap":
                return f"swapped a card for the one in the woods{narrowed}"
            case "reveal":
                return f"lost {card} to a hunt"
            case "rehome":
                return "was handed a Townsfolk"
        return "lost the rest under the deck"

    def _conclusion(self, chain: c.Chain) -> str:
        least, most, size = chain.least, chain.most, chain.size
        one, many = names_of(chain.kinds)
        if not most:
            return f"So none of its cards could be {one}." if size else "So it had no cards."
        if size == 1:
            return f"So its only card {'was' if least else 'could be'} {one}."
        cards = f"its {number(size)} cards"
        if least == size:
            return f"So {cards} were all {many}."
        if most == 1:
            return f"So one of {cards} {'was' if least else 'could be'} {one}."
        if not least and most == size:
            return f"So {'either' if size == 2 else 'any'} of {cards} could be {one}."
        if not least:
            return f"So up to {number(most)} of {cards} could be {many}."
        amount = number(least) if least == most else f"{number(least)} to {number(most)}"
        return f"So {amount.replace(' to ', ' or ', most == least + 1)} of {cards} were {many}."

    def _turned_up(self, claim: c.TurnedUp) -> str:
        is_trap = claim.card in ("fake", "ritual")
        kinds, card = (claim.card,) if is_trap else WITCHES, card_name(claim.card)
        copies, size = sum(map(claim.hand.count, kinds)), len(claim.hand)
        odds = f"{copies} chance{'s' * (copies > 1)} in {size}" if copies else "no chance"
        hunt = f"of {card}, and turned it up" if is_trap else f"of a witch, and turned up {card}"
        held = f"{self._names.title(claim.town)} held {cards_name(claim.hand)}"
        told = f"{held}. The hunt had {odds} {hunt}."
        return f"{told} {_outcome(claim)}".rstrip()


def worth(cost: float) -> str:
    """What a better move gains, for someone who does not think in percentages.

    >>> worth(0.134)
    'The better move wins about 13 more games in 100.'
    >>> worth(0.004)
    'The better move wins a little more often.'
    """
    games = round(100 * cost)
    gain = f"about {games} more games in 100" if games > 1 else "a little more often"
    return f"The better move wins {gain}."


def _outcome(claim: c.TurnedUp) -> str:
    if claim.card == "ritual":
        is_last = claim.rituals == RITUALS_TO_WIN - 1
        return "It was the second, so the towns won." if is_last else "It was the first."
    if claim.card == "townsfolk":
        return ""
    broke = ", and broke up the coven" if coven_in(claim.hand) else ""
    if claim.card == "fake" and claim.captured:
        return f"That freed {counted(len(claim.captured), 'captive')}{broke}."
    if len(claim.captured) == CAPTURES_TO_WIN - 1:
        return "That was the winning capture."
    return f"That made {counted(len(claim.captured) + 1, 'capture')}{broke}."


def _is_a_likely_coven(claim: c.Reason) -> bool:
    if not (isinstance(claim, c.Contrast) and claim.hunting):
        return False
    return claim.measure == "coven" and LIKELY < claim.better.chance < 1


def _likely(chance: float) -> str:
    return "sure" if chance == 1 else f"{percent(chance)} likely"


def _chance(chance: float) -> str:
    return percent(chance) if chance else "no chance"


def _adds_none(link: c.Link, sought: Cards) -> bool:
    kinds = (link.card,) if link.card else link.could_be
    return link.how in ("arrive", "receive", "rehome") and bool(kinds) and not {*kinds} & {*sought}


def _new_cards(count: int) -> str:
    return "an unseen card" if count == 1 else counted(count, "unseen card")


def _narrowed(could_be: Cards, sought: Cards) -> str:
    if len(could_be) == 1:
        return f" (which had to be {card_name(could_be[0])})"
    if len(could_be) == _MOST_KINDS_NAMED:
        return f" ({listed(map(card_name, could_be), 'or')})"
    if not could_be:
        return ""
    found = [kind for kind in could_be if kind in sought]
    name = card_name(found[0]) if len(found) == 1 else names_of(sought)[0]
    return f" ({'perhaps' if found else 'not'} {name})"
