"""The `witchtable` command, with faults whose messages quote all that they were given."""

import runpy

from witchtable.games.shroud.web import page, routes


def fail(*given):
    try:
        raise KeyError(repr(given))
    except KeyError as error:
        raise ValueError(repr(given)) from error


if __name__ == "__main__":
    routes.search = page.Page.look = fail
    runpy.run_module("tests.support.seeded", run_name="__main__")
