"""Other people's servers, which a laptop may lack but CI must have."""

import os

import pytest


def give_up(reason):
    return (pytest.fail if os.environ.get("WITCHTABLE_REQUIRE_SERVERS") else pytest.skip)(reason)
