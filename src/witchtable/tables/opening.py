"""Opening a table: for a new game, a lesson or a rematch."""

from typing import Any

from msgspec.structs import replace

from witchtable.core.catalogue import new_game, rules_of
from witchtable.core.errors import BadOptions
from witchtable.core.game import Game
from witchtable.core.words import listed
from witchtable.tables import score, seating, sharing
from witchtable.tables.actions import NewTable
from witchtable.tables.errors import NotAllowed
from witchtable.tables.keys import Visitor, new_code
from witchtable.tables.lesson_progress import Progress
from witchtable.tables.lessons import Lesson, lesson_named
from witchtable.tables.policy import policy_at, policy_for
from witchtable.tables.setup import Setup
from witchtable.tables.table import Table

UNNAMED = "Host"

_SET_BY_LESSONS = (
    *("options", "seat", "hide_history", "timer"),
    *("title", "leave_out", "real_dice", "sharing"),
)


def open_table(request: NewTable, visitor: Visitor) -> Table[Any]:
    rules = rules_of(request.game)
    if request.lesson:
        return _open_lesson(lesson_named(rules.name, request.lesson), request, visitor)
    if request.lesson_from:
        raise BadOptions("`lesson_from` needs a `lesson`.")
    return open_game(Game(rules, request.options), request, visitor)


def open_game(game: Game[Any], request: NewTable, visitor: Visitor) -> Table[Any]:
    """For a game at any point. Only what the request says of the table is read."""
    table = gather(game, request, visitor)
    policy_at(table).begin(request)
    if request.start or request.sharing:
        seating.start(table)
    return table


def open_rematch(old: Table[Any]) -> Table[Any]:
    seating.check_playable(old)
    if not old.game.over:
        raise NotAllowed("A rematch has to wait for this game to end.")
    was = old.setup
    afresh = tuple(replace(each, helped=False, lost_to_bot=None) for each in was.people)
    people = policy_at(old).seated_for_rematch(afresh)
    setup = Setup(
        players=was.players if was.sharing else people,
        players_ever=was.players_ever,
        games_before=score.games_finished(old),
        wins_before=score.wins_by_name(old),
        gathering=True,
        bot_level=was.bot_level,
        pace=was.pace,
        hide_history=was.hide_history,
        timer=was.timer,
        removed=was.removed,
    )
    table = new_table(new_game(old.game.name, **old.game.options), setup)
    if was.sharing:
        sharing.share(table, people)
    if len(was.players) == 1:
        seating.start(table)
    return table


def new_table(game: Game[Any], setup: Setup) -> Table[Any]:
    watch_code = None if policy_for(game.name).is_private else new_code()
    return Table(game, replace(setup, watch_code=watch_code), new_code())


def gather(game: Game[Any], request: NewTable, visitor: Visitor) -> Table[Any]:
    """A table with only its opener seated."""
    policy = policy_for(game.name)
    if request.timer and not policy.bots:
        raise BadOptions(f"A {policy.noun} has no timer if no bot can stand in for a player.")
    if request.real_dice and not policy.offers_real_dice:
        raise BadOptions(f"This {policy.noun} cannot be played with real dice or cards.")
    if request.sharing and not policy.offers_sharing:
        raise BadOptions(f"This {policy.noun} needs no cover. Take several of its seats instead.")
    if request.sharing and request.timer:
        raise BadOptions("A table that shares a device has no timer.")
    setup = Setup(
        gathering=True, pace=request.pace, hide_history=request.hide_history, timer=request.timer
    )
    table = new_table(game, setup)
    if policy.bots:
        table.update_setup(bot_level=policy.bots.level(request.bots))
    if request.sharing:
        sharing.seat_people(table, visitor, request.sharing)
    else:
        seating.take_seat(table, visitor, request.seat, request.name.strip() or UNNAMED)
    if request.real_dice:
        table.update_player(replace(table.setup.players[0], real_dice=True))
    return table


def _open_lesson(lesson: Lesson, request: NewTable, visitor: Visitor) -> Table[Any]:
    if request.lesson_from >= len(lesson.beats):
        raise BadOptions(f"`lesson_from` must be below {len(lesson.beats)} for this lesson.")
    usual = NewTable(request.game)
    if chosen := [
        f"`{key}`" for key in _SET_BY_LESSONS if getattr(request, key) != getattr(usual, key)
    ]:
        raise BadOptions(f"A lesson sets its own table, so leave out {listed(chosen)}.")
    table = gather(lesson.game.rewound(0), replace(request, seat=lesson.script.seat), visitor)
    if policy_at(table).bots:
        seating.start(table)
    table.update_setup(gathering=False, lesson=lesson.name)
    Progress(lesson, ()).play_until(table, max(request.lesson_from, lesson.script.begins))
    return table
