"""Reading a plainly typed plan, such as "love to me".

Every word must be one that is listed here, so a sentence that may mean something else is never
taken for a plan.
"""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from witchtable.games.covens.rules.cards import SUITS, Card, Cards
from witchtable.games.covens.rules.talk import SENT_CARDS, PlanKind


def _meaning(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, each in words.items() for word in each.split()}


_CARDS: dict[str, Card] = _meaning(  # type: ignore[assignment]
    love="love loves heart hearts",
    nature="nature natures leaf leaves",
    crystal="crystal crystals gem gems",
    wild="wild",
    fake="fake scarecrow",
    ritual="ritual rituals",
    townsfolk="townsfolk folk decoy decoys",
)
_VERBS = _meaning(
    send="send sends give gives pass passes bring move put",
    gather="gather gathers collect collects coven",
    hide="hide hides leave",
    fetch="fetch fetches take takes get gets",
    first="first start starts hat",
    woods="woods wood forest",
)
_NUMBERS = {word: at for at, word in enumerate(("one", "two", "three", "four", "five"), 1)}
_ME = {"i", "me", "my", "mine", "myself", "here"}
_TOWARDS = {"to", "in", "into", "at", "with"}
_MOST_PLANS = 4
_ABOUT_THE_PLAN = {"plan", "why", "what", "whats", "is", "our", "that", "again"}
_FILLERS = _TOWARDS | set(
    "a all an any can card cards could d do everyone for from go goes hand her it let lets ll "  # noqa: SIM905
    "m am now of ok okay please pls plz s shall should so the their them this round town t u "
    "want we will witch witches would you your as yes".split()
)


class Typed(NamedTuple):
    plan: PlanKind
    card: Card | None
    town: int


def plans_in(
    text: str, speaker: int, hands: tuple[Cards, ...], names: Mapping[str, int]
) -> list[Typed] | None:
    """None unless all of it is understood. `names` has the seat of each town's player.

    >>> plans_in("Love to me, and Bo goes first!", 1, ((), (), ()), {"Bo": 3})
    [Typed(plan='gather', card='love', town=1), Typed(plan='first', card=None, town=3)]
    """
    clauses = [words for words in _clauses(text, names) if not set(words) <= _FILLERS]
    if len(clauses) > _MOST_PLANS:
        return None
    plans = [_plan(words, speaker, hands) for words in clauses]
    return [plan for plan in plans if plan] if plans and all(plans) else None


def asks_for_the_plan(text: str) -> bool:
    """
    >>> [asks_for_the_plan(each) for each in ("What's the plan?", "why", "Why me?")]
    [True, True, False]
    """
    words = set(_words(_plain(text)))
    return bool(words & {"plan", "why", "what"}) and words <= _FILLERS | _ABOUT_THE_PLAN


def wants_an_answer(text: str) -> bool:
    """A question or a try at a plan, and not mere chat.

    >>> [wants_an_answer(each) for each in ("Who has it?", "don't send love", "I love this game")]
    [True, True, False]
    """
    words = _words(_plain(text))
    signs = sum(word in _CARDS or word in _VERBS or word.isdecimal() for word in words)
    return "?" in _plain(text) or signs > 1


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _words(text: str) -> list[str]:
    return re.findall(r"\d{1,3}|[^\W\d_]+", text)


def _clauses(text: str, names: Mapping[str, int]) -> list[list[str]]:
    text = re.sub(r"[-=]+>|\u2192", " to ", _plain(text))
    for name in sorted(names, key=len, reverse=True):
        if not _is_known(plain := _plain(name)):  # someone called Love is best named by number
            text = re.sub(rf"(?<!\w){re.escape(plain)}(?!\w)", f" {names[name]} ", text)
    text = re.sub(rf"\b(town|to|in) ({'|'.join(_NUMBERS)})\b", _in_digits, text)
    return [_words(clause) for clause in re.split(r"[,;.!?\n]|\b(?:and|then)\b(?! wild)", text)]


def _in_digits(found: re.Match[str]) -> str:
    return f"{found[1]} {_NUMBERS[found[2]]}"


def _is_known(word: str) -> bool:
    listed = word in _CARDS or word in _VERBS or word in _ME or word in _FILLERS
    return listed or word.isdecimal() or word == "and"


def _plan(words: list[str], speaker: int, hands: tuple[Cards, ...]) -> Typed | None:
    cards = {_CARDS[word] for word in words if word in _CARDS}
    verbs = {_VERBS[word] for word in words if word in _VERBS}
    if cards & set(SUITS):
        cards.discard("wild")  # who always goes with the suit
    towns = _towns(words, speaker)
    if len(cards) > 1 or len(towns) > 1 or not all(map(_is_known, words)):
        return None
    card, town = next(iter(cards), None), next(iter(towns), None)
    if town is not None and not 1 <= town <= len(hands):
        return None
    if "first" in verbs:
        return Typed("first", None, town) if town and not card else None
    if "fetch" in verbs and "woods" in verbs:
        return Typed("fetch", None, town or speaker)
    if verbs & {"hide", "woods"}:
        return Typed("hide", card, town or speaker) if card else None
    # "I love you" and "I will send love" name no town to gather in.
    is_aimed = verbs & {"gather", "fetch"} or {"me", "here", *_TOWARDS} & set(words)
    if town and not is_aimed and (verbs or _ME & set(words)):
        return None
    if card in SUITS and (town or "gather" in verbs):
        most = max(range(len(hands)), key=lambda at: hands[at].count(card) + ("wild" in hands[at]))
        return Typed("gather", card, town or most + 1)
    return Typed("send", card, town) if card in SENT_CARDS and town else None


def _towns(words: list[str], speaker: int) -> set[int]:
    """In "I send love to 3", only the town that it goes to."""
    last_to = max((at for at, word in enumerate(words) if word in _TOWARDS), default=0)

    def named(some: list[str]) -> set[int]:
        numbers = {int(word) for word in some if word.isdecimal()}
        return numbers or {speaker for word in some if word in _ME}

    return named(words[last_to:]) or named(words)
