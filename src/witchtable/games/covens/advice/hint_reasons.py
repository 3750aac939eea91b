"""Why `cunning` makes a move: what sets it apart from the nearest move that it turned down."""

from witchtable.core.game import Sight
from witchtable.core.rules import Entry
from witchtable.games.covens.advice import claims as c
from witchtable.games.covens.advice.chances import Chances
from witchtable.games.covens.advice.claims import Contrast, Planned, Spelled, SureWin
from witchtable.games.covens.advice.comparison import reasons
from witchtable.games.covens.bots.cunning import town
from witchtable.games.covens.bots.cunning.appraisal import appraise
from witchtable.games.covens.bots.cunning.beliefs import Beliefs, beliefs_of
from witchtable.games.covens.bots.cunning.movements import FAKE
from witchtable.games.covens.bots.cunning.opinions import favourite_move, reveal_odds
from witchtable.games.covens.bots.cunning.planning import round_log_of
from witchtable.games.covens.bots.plan import wished_first
from witchtable.games.covens.bots.promises import keeping_promises
from witchtable.games.covens.knowledge.chase import chase_in
from witchtable.games.covens.rules import moves as m
from witchtable.games.covens.rules.cards import Card, Cards, living_suits
from witchtable.games.covens.rules.dealing import deals_in_order
from witchtable.games.covens.rules.view import View

_RIVALS_TRIED = 3
_LEAST_GAP = 0.01  # in the chance to win, for one thing to be called its cause
_LEAST_CUT = 0.04
_BAITS: Cards = ("ritual", "fake")
_LEAST_DOUBT = 0.001  # the search tries only a sample, so it is never sure


def advised(sight: Sight[View]) -> tuple[Entry, list[c.HintClaim]]:
    move = favourite_move(sight)
    return move, [c.OnlyMove()] if len(sight.moves) == 1 else _claims(sight, move)


def _claims(sight: Sight[View], move: Entry) -> list[c.HintClaim]:
    match move:
        case m.Cast(_, key):
            return [Spelled(s.spell.description) for s in sight.view.tiles if s.spell.key == key]
        case m.Nominate(_, first):
            return [_for_going_first(sight, first)]
        case m.Hunt() | m.Rehome():
            return _for_hunting(sight, move)
        case m.Deal():
            rivals: list[Entry] = [deal for deal in deals_in_order(sight) if deal != move]
            return _against(sight, move, rivals) or [c.Learned(1)]
    return [*_for_travelling(sight, move), *_bait(move, sight.view)]


def _for_going_first(sight: Sight[View], first: int) -> c.HintClaim:
    plan, view = round_log_of(sight).plan, sight.view
    if wished_first(sight):
        return c.Wished(first)
    if plan and living_suits(view.captured):
        return c.Order(plan.suit, plan.gatherer, (plan.gatherer - first) % len(view.towns) + 1)
    return c.Learned(1)


def _for_hunting(sight: Sight[View], move: Entry) -> list[c.HintClaim]:
    if sure := chase_in(sight).sure_win(move):
        hunts, first = sure
        return [SureWin(first, hunts)]
    beliefs = beliefs_of(sight)
    chances = dict(zip(sight.moves, appraise(beliefs, sight.moves), strict=True))
    rival = _likeliest_witch(sight, beliefs)
    if rival in (None, move):
        rival = min((each for each in chances if each != move), key=chances.__getitem__)
    assert rival is not None
    is_clear = chances[rival] - chances[move] >= _LEAST_GAP
    doubted = (min(max(chances[each], _LEAST_DOUBT), 1 - _LEAST_DOUBT) for each in (move, rival))
    return [*_against(sight, move, [rival] * is_clear), c.Rated(rival, *doubted)]


def _likeliest_witch(sight: Sight[View], beliefs: Beliefs) -> Entry | None:
    """The hunt that a person would think of first."""
    witches = reveal_odds(beliefs)[:, :FAKE].sum(1)
    hunts = (move for move in sight.moves if isinstance(move, m.Hunt))
    return max(hunts, key=lambda hunt: witches[hunt.town - 1], default=None)


def _for_travelling(sight: Sight[View], move: Entry) -> list[c.HintClaim]:
    log, ranked = round_log_of(sight), town.ranked_moves(sight)
    assert log.plan
    if move in (kept := keeping_promises(sight, log.plan)) and ranked[0] not in kept:
        return [c.Promised(ranked[0])]
    mix = dict(zip(*town.move_mix(sight), strict=True))
    rivals = sorted((each for each in ranked if each != move), key=mix.__contains__)
    return _against(sight, move, rivals) or [_decoy(sight, move) or c.Learned(mix[move])]


def _against(sight: Sight[View], move: Entry, rivals: list[Entry]) -> list[c.HintClaim]:
    beliefs = beliefs_of(sight)
    for rival in rivals[:_RIVALS_TRIED]:
        found = reasons(sight, beliefs, rival, move)
        planned = [claim for claim in found if isinstance(claim, Planned)]
        contrasts = [c.Versus(rival, claim) for claim in found if isinstance(claim, Contrast)]
        if planned or contrasts:
            return [*planned, *contrasts[:1]]
    return []


def _decoy(sight: Sight[View], move: Entry) -> c.Decoy | None:
    if not (to := _receiver(move, sight.view, "townsfolk")):
        return None
    stated = Chances(sight, beliefs_of(sight)).stated
    before, after = stated("witch", to), stated("witch", to, move)
    return c.Decoy(to, before, after) if before - after >= _LEAST_CUT else None


def _bait(move: Entry, view: View) -> list[c.Bait]:
    return [c.Bait(card, to) for card in _BAITS if (to := _receiver(move, view, card))]


def _receiver(move: Entry, view: View, card: Card) -> int | None:
    """If the move hands over that card."""
    if isinstance(move, m.Give | m.Answer | m.More) and move.card == card:
        return move.to if isinstance(move, m.Give) else view.handing_to
    return None
