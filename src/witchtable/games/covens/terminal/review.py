"""A review as plain text."""

from functools import partial

from witchtable.core.game import Game
from witchtable.core.rules import SPECTATOR
from witchtable.games.covens.advice.review.conclusions import Review, Verdict
from witchtable.games.covens.advice.review.story import Lesson, Story
from witchtable.games.covens.advice.wording import percent
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.narration import narrate
from witchtable.games.covens.rules.seats import side_of
from witchtable.games.covens.rules.view import View
from witchtable.games.covens.table.people import People

_BAR = 20


def review_text(game: Game[View], review: Review, seat: int | None) -> str:
    """With no seat, it is told from the towns' side, and nobody is "you"."""
    names_at = partial(People(game).at, reader=SPECTATOR if seat is None else seat)
    story = Story(review, game, "towns" if seat is None else side_of(seat), names_at)
    return "\n".join([*_steps(game, story), *_story(game, story)])


def _steps(game: Game[View], story: Story) -> list[str]:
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


def _odds(hunt: Verdict, names: Names) -> list[str]:
    kinds = "".join(f"{kind:>10}" for kind in hunt.odds[0].reveals)
    width = max(len(names.title(hand.town)) for hand in hunt.odds)
    rows = [
        f"  {names.title(hand.town):<{width}}"
        + "".join(f"{percent(p):>10}" for p in (*hand.reveals.values(), hand.coven))
        for hand in hunt.odds
    ]
    heading = f"  What a hunt would turn up, as far as {names.of(hunt.seat)} could know:"
    return ["", heading, f"  {'':<{width}}{kinds}{'a coven':>10}", *rows, ""]


def _story(game: Game[View], story: Story) -> list[str]:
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


def _better(lesson: Lesson) -> list[str]:
    better = " ".join(filter(None, [f"Better: {lesson.better}.", lesson.reason, lesson.worth]))
    return [f"    {line}" for line in (better, lesson.chain) if line]
