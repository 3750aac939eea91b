"""The bots' words. Even in a bluff, every fact in them is true: only the plan is false."""

from typing import Final

from witchtable.core.words import counted, number, sentence
from witchtable.games.covens.bots.characters import Style
from witchtable.games.covens.bots.plan import Plan
from witchtable.games.covens.rules.cards import Card, Cards, Suit, card_name, free_for_coven

AGREEING_TO: Final = "Yes. I take that to mean:"
CANNOT_FOLLOW: Final = "I cannot follow that. Try 'love to me', 'decoys to 2' or 'I go first'."
FAILED: Final = "Something went wrong in my thinking, so this move is a random one."
FAKE_IS_CAUGHT: Final = "The Fake Witch already lies before the Hunter."
FAR_WORSE: Final = "That would pass up a far better chance."
KEEPING_OUT: Final = "Then we will leave it there, unless one of us is to fetch it."
NO_COVEN: Final = "No suit can make a coven now. We need the Fake Witch or the Rituals to turn up."

_OPENERS: Final[dict[Style | None, tuple[str, ...]]] = {
    "gathers": ("Let us pull together.", "There is safety in numbers.", "One hearth, friends."),
    "spreads": ("Softly, now.", "Keep the Hunter walking.", "Let us not be hasty."),
    "traps": ("Let the Hunter come.", "Mind where you tread.", "I do love a visitor."),
    "bluffs": ("Listening, Hunter?", "Make of this what you will, Hunter.", "Well, well."),
}
_FOR_SENDING: Final[dict[Card, str]] = {
    "ritual": "If a second Ritual turns up, we win.",
    "fake": "If the Fake Witch turns up, the captives go free.",
    "townsfolk": "Decoys will make them harder to find.",
}


def opener(style: Style | None, turns_had: int) -> str:
    return _OPENERS[style][turns_had % len(_OPENERS[style])]


def for_gathering(plan: Plan, hands: tuple[Cards, ...], captured: Cards, speaker: int) -> str:
    """
    >>> for_gathering(Plan("love", 2), (("love",), ("love", "wild")), (), speaker=1)
    'Three witches for a love coven are on show, and Town 2 holds two.'
    """
    held, coven = [sum(map(plan.wants, hand)) for hand in hands], f"for a {plan.suit} coven"
    shown, own = sum(held), held[plan.gatherer - 1]
    if not shown:
        free = number(free_for_coven(plan.suit, captured))
        return f"No witch {coven} is on show, but {free} are still free."
    holds = "I hold" if plan.gatherer == speaker else f"Town {plan.gatherer} holds"
    if own == shown:
        return f"{holds} {counted(own, 'witch', 'witches')} {coven} already."
    on_show = sentence(f"{counted(shown, 'witch', 'witches')} {coven}")
    rest = f", and {holds} {number(own)}" if own else ""
    return f"{on_show} {'is' if shown == 1 else 'are'} on show{rest}."


def for_sending(card: Card) -> str:
    return _FOR_SENDING[card]


def taken_as(plan: str) -> str:
    return f"I take that as '{plan[:-1]}', but no."


def too_few(suit: Suit) -> str:
    return f"Too few {suit} witches are left for a coven."


def not_shown(card: Card, town: int) -> str:
    return f"Town {town} does not hold {card_name(card)}."


def woods_are_taken(hider: int) -> str:
    return f"The woods hold one card, and Town {hider} is to hide it."
