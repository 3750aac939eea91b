import numpy as np

from fitting.selfplay import practise
from witchtable.bots.cunning import networks


def test_self_play_repeats_and_gives_lessons_that_fit_the_shipped_networks():
    moves, dawns = practise(networks.fitted(), towns=4, games=12, seed="test")
    again, _ = practise(networks.fitted(), towns=4, games=12, seed="test")
    assert np.array_equal(moves["chosen"], again["chosen"])
    assert moves["legal"][np.arange(len(moves["chosen"])), moves["chosen"]].all()
    assert 0 < moves["hunter"].mean() < 0.5
    for results in (moves["result"], dawns["result"]):
        assert 0 <= results.min() < results.max() <= 1
    assert (
        networks.dawn_hand(networks.fitted(), dawns["hands"]).shape[:2] == dawns["hands"].shape[:2]
    )
