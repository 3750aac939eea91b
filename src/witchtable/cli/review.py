"""`witchtable review`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from witchtable.cli.output import print_json
from witchtable.cli.progress import progress_bar
from witchtable.core.errors import BadRecord
from witchtable.core.words import harmless

if TYPE_CHECKING:
    from witchtable.core.game import Game
    from witchtable.games.covens.advice.review.conclusions import Verdict
    from witchtable.games.covens.advice.review.story import Lesson, Story
    from witchtable.games.covens.rules.names import Names

_BAR = 20


def review(
    record: Annotated[str, typer.Argument(metavar="RECORD", help="A game of Curses & Covens.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
    seat: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Tell it for this seat; 0 is the Hunter. By default, the towns."
        ),
    ] = None,
) -> None:
    """Look back on a game: who stood to win, the Hunter's odds, and where it turned."""
    from witchtable.core.catalogue import load
    from witchtable.games.covens.advice import review as reviewing
    from witchtable.games.covens.advice.review.story import Story
    from witchtable.games.covens.rules.seats import side_of
    from witchtable.games.covens.table.people import People

    try:
        game = load(record)
        reviewing.check_reviewable(game)
        if seat is not None:
            game.view(seat)  # which refuses one that the game lacks, before any work is done
        with progress_bar() as update:
            found = reviewing.review(game, lambda done, of: update(completed=done, total=of))
    except BadRecord as error:
        raise BadRecord(f"{record}: {error}") from None
    if as_json:
        print_json(found)
    else:
        names_at = partial(People(game).at, reader="spectator" if seat is None else seat)
        story = Story(found, game, "towns" if seat is None else side_of(seat), names_at)
        print(harmless("\n".join([*_steps(game, story), *_story(game, story)])))


def _steps(game: "Game[Any]", story: "Story") -> list[str]:
    from witchtable.games.covens.advice.wording import percent
    from witchtable.games.covens.rules.narration import narrate

    found = story.review
    lines = ["The towns' chance to win after each step, and what moved it", ""]
    hunts = {hunt.place: hunt for hunt in found.hunts}
    for step in found.steps:
        names = story.names_at(step.end - 1)
        if hunt := hunts.get(step.end - 1):
            lines += _odds(hunt, names)
        events = (event for _, event in game.timeline(step.start, step.end))
        first, *rest = "\n".join(narrate(each, names) for each in events).split("\n")
        bar = "#" * round(step.chance * _BAR)
        figures = (
            f"{bar:.<{_BAR}}{percent(step.chance):>5} {step.change * 100:>+z4.0f} {step.cause:<7}"
        )
        lines += [figures + first, *(" " * len(figures) + line for line in rest)]
    return lines


def _odds(hunt: "Verdict", names: "Names") -> list[str]:
    from witchtable.games.covens.advice.wording import percent

    kinds = "".join(f"{kind:>10}" for kind in hunt.odds[0].reveals)
    width = max(len(names.title(hand.town)) for hand in hunt.odds)
    rows = [
        f"  {names.title(hand.town):<{width}}"
        + "".join(f"{percent(p):>10}" for p in (*hand.reveals.values(), hand.coven))
        for hand in hunt.odds
    ]
    heading = f"  What a hunt would turn up, as far as {names.of(hunt.seat)} could know:"
    return ["", heading, f"  {'':<{width}}{kinds}{'a coven':>10}", *rows, ""]


def _story(game: "Game[Any]", story: "Story") -> list[str]:
    lines = ["", f"{game.status}."]
    if first := story.takeaway():
        why = f" {first.lesson.reason or first.lesson.worth}" if first.lesson else ""
        lines += ["", first.heading, f"  {first.text}{why}", ""]
    lines += [story.summary(), "", "The largest swings"]
    for chapter in story.chapters():
        lines += [
            f"  {chapter.heading}, {chapter.before} to {chapter.after}",
            f"    {chapter.text}",
        ]
        lines += _better(chapter.lesson) if chapter.lesson else []
    if lessons := story.own_lessons():
        lines += ["", "Better moves"]
        for lesson in lessons:
            lines += [f"  {lesson.heading}", f"    Played: {lesson.played}.", *_better(lesson)]
    elif story.made_no_mistake():
        lines += ["", f"No clear mistake by {story.name} was found."]
    return lines


def _better(lesson: "Lesson") -> list[str]:
    better = " ".join(filter(None, [f"Better: {lesson.better}.", lesson.reason, lesson.worth]))
    return [f"    {line}" for line in (better, lesson.chain) if line]
