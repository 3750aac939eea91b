"""A review as it is told to one side: the game in its largest swings, and the better moves."""

from collections.abc import Collection

from msgspec import Struct

from witchtable.core.words import listed, sentence
from witchtable.games.covens.advice.review.chart import Cause, Step
from witchtable.games.covens.advice.review.conclusions import Review, Verdict
from witchtable.games.covens.advice.review.swings import Swing
from witchtable.games.covens.advice.wording import percent
from witchtable.games.covens.advice.wording.reviews import Voice
from witchtable.games.covens.rules.seats import HUNTER, side_of
from witchtable.games.covens.rules.state import Side

_MOST_LESSONS = 3


class Lesson(Struct, frozen=True):
    """A mistake."""

    step: int
    """Counted from 1."""
    place: int
    seat: int
    heading: str
    played: str
    better: str
    points: int
    reason: str
    chain: str


class Chapter(Struct, frozen=True):
    """A swing."""

    step: int
    heading: str
    before: str
    after: str
    is_gain: bool
    text: str
    lesson: Lesson | None


class Story:
    def __init__(self, review: Review, side: Side, seats: Collection[int] = ()) -> None:
        """`seats` are the reader's. Any on the other side are spoken of like anyone else's."""
        self.review, self.side = review, side
        self._own = [seat for seat in seats if side_of(seat) == side]
        self._voice = Voice(self._own[0] if len(self._own) == 1 else None)
        self._numbers = {step.end - 1: number for number, step in enumerate(review.steps, 1)}
        self.name = "you" if self._own else _side_name(side)
        self.whose = "your" if self._own else _whose(side)
        self.lessons = {verdict.place: self._lesson(verdict) for verdict in review.mistakes}

    def chance(self, towns: float) -> float:
        return towns if self.side == "towns" else round(1 - towns, 4)

    def gain(self, change: float) -> float:
        return change if self.side == "towns" else -change

    def summary(self) -> str:
        """Luck against play."""
        other: Side = "hunter" if self.side == "towns" else "towns"
        yours = "your side's" if self.side == "towns" else "your"
        causes: dict[Cause, str] = {
            "draws": "the cards",
            self.side: f"{yours if self._own else _whose(self.side)} choices",
            other: f"{_whose(other)} choices",
        }
        shifts = {name: self.gain(self.review.shifts[cause]) for cause, name in causes.items()}
        first, *rest = ((name, round(100 * shift)) for name, shift in shifts.items())
        parts = [_shifted(*first, " point"), *(_shifted(*each) for each in rest)]
        began = f"{sentence(self.name)} began with a chance of {self._start()}."
        return f"{began} Over the game, {listed(parts)}. Choices include blind guesses."

    def chapters(self) -> list[Chapter]:
        return list(map(self._chapter, self.review.swings))

    def own_lessons(self) -> list[Lesson]:
        """The costliest of the reader's mistakes, or of their side's, that no chapter tells."""
        costliest = sorted(filter(self._is_own, self._untold()), key=lambda each: -each.points)
        return sorted(costliest[:_MOST_LESSONS], key=lambda each: each.step)

    def other_lessons(self) -> list[Lesson]:
        own = self.own_lessons()
        return [lesson for lesson in self._untold() if lesson not in own]

    def made_no_mistake(self) -> bool:
        return not any(map(self._is_own, self.lessons.values()))

    def standing(self, step: Step) -> str:
        """What to say of a position that is decided before the game's end."""
        if 0 < step.chance < 1 or (step is self.review.steps[-1] and self.review.over):
            return ""
        if step.chance:
            return "Nothing could now stop the towns."
        return f"{sentence(self._voice.name(HUNTER))} could now force a win."

    def _untold(self) -> list[Lesson]:
        told = {swing.place for swing in self.review.swings}
        return [lesson for lesson in self.lessons.values() if lesson.place not in told]

    def _start(self) -> str:
        return percent(self.chance(self.review.start))

    def _is_own(self, lesson: Lesson) -> bool:
        return lesson.seat in self._own if self._own else side_of(lesson.seat) == self.side

    def _lesson(self, verdict: Verdict) -> Lesson:
        number, voice = self._numbers[verdict.place], self._voice
        assert verdict.better
        return Lesson(
            number,
            verdict.place,
            verdict.seat,
            f"Round {self.review.steps[number - 1].round}: {voice.whose(verdict.seat)} mistake",
            verdict.played,
            verdict.better,
            max(1, round(100 * verdict.cost)),
            voice.reason(verdict.reasons),
            voice.chains(verdict.reasons),
        )

    def _chapter(self, swing: Swing) -> Chapter:
        number, lesson = self._numbers[swing.place], self.lessons.get(swing.place)
        step = self.review.steps[number - 1]
        is_gain = self.gain(step.change) > 0
        told = [*map(self._voice.tell, swing.facts), self.standing(step)]
        if swing.seat is None:
            what = ("good luck" if is_gain else "bad luck") if step.cause == "draws" else "the hat"
        else:
            paid_off = is_gain == (side_of(swing.seat) == self.side)
            names = ("mistake", "lucky mistake") if lesson else ("unlucky choice", "good choice")
            what = f"{self._voice.whose(swing.seat)} {names[paid_off]}"
            told.insert(0, f"Played: {swing.played}.")
            if not (lesson or paid_off):
                knew = f"From what {self._voice.name(swing.seat)} could know"
                told.append(f"{knew}, the review finds no clearly better move.")
        before, after = (self.chance(each) for each in (step.chance - step.change, step.chance))
        heading, text = f"Round {step.round}: {what}", " ".join(filter(None, told))
        return Chapter(
            number, heading, percent(round(before, 4)), percent(after), is_gain, text, lesson
        )


def _side_name(side: str) -> str:
    return "the Hunter" if side == "hunter" else "the towns"


def _whose(side: str) -> str:
    return "the Hunter's" if side == "hunter" else "the towns'"


def _shifted(cause: str, points: int, unit: str = "") -> str:
    if not points:
        return f"{cause} changed nothing"
    amount = f"{abs(points)}{unit}{'s' if unit and abs(points) > 1 else ''}"
    return f"{cause} {'added' if points > 0 else 'took away'} {amount}"
