"""Bots of one's own, as `module:Class` names them."""

import time


class Last:
    def __call__(self, sight, rng):
        return sight.moves[-1]


class Failing:
    def __call__(self, sight, rng):
        raise KeyError("no idea")


class Hanging:
    def __call__(self, sight, rng):
        time.sleep(3_600)
