from witchtable.games.covens.bots.cunning.hand_codes import every_hand
from witchtable.games.covens.bots.cunning.tallies import towards_covens
from witchtable.games.covens.rules.cards import COVEN_SIZE


def test_counting_towards_covens_agrees_with_the_rules_on_every_hand():
    hands = every_hand()
    assert hands.coven.any()
    assert ((towards_covens(hands.counts).max(1) >= COVEN_SIZE) == hands.coven).all()
