"""A review as it is told to one reader: what to do differently, and the game's largest swings."""

from collections.abc import Callable
from itertools import accumulate, pairwise

from msgspec import Struct

from witchtable.core.game import Game
from witchtable.core.rules import SPECTATOR, Viewer, maker_of
from witchtable.core.words import listed, sentence
from witchtable.games.covens.advice.review.chart import Cause, Step
from witchtable.games.covens.advice.review.conclusions import Review, Verdict
from witchtable.games.covens.advice.review.swings import Swing
from witchtable.games.covens.advice.review.voice import Voice, worth
from witchtable.games.covens.advice.wording import percent
from witchtable.games.covens.rules.move_names import move_name
from witchtable.games.covens.rules.moves import Nominate
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.seats import HUNTER, side_of
from witchtable.games.covens.rules.state import Side
from witchtable.games.covens.rules.view import View

_OTHER: dict[Side, Side] = {"hunter": "towns", "towns": "hunter"}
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
    reason: str
    worth: str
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


class Takeaway(Struct, frozen=True):
    """What the loser is told first. With no lesson, its step is the one that cost them most."""

    step: int
    heading: str
    text: str
    lesson: Lesson | None


def loser_to_tell(game: Game[View], reader: Viewer) -> Side | None:
    """The side that lost, unless the reader was on the other."""
    winner = game.view(SPECTATOR).winner
    has_won = isinstance(reader, int) and side_of(reader) == winner
    return _OTHER[winner] if winner and not has_won else None


class Story:
    def __init__(
        self, review: Review, game: Game[View], side: Side, names_at: Callable[[int], Names]
    ) -> None:
        """`names_at` gives the names at a place. Their reader is "you", on either side."""
        self.review, self.side, self.names_at = review, side, names_at
        self._entries, reader = game.entries(), names_at(game.position).reader
        self._loser = loser_to_tell(game, reader)
        self._reader = reader if isinstance(reader, int) else None
        self._numbers = {step.end - 1: number for number, step in enumerate(review.steps, 1)}
        self._labels = _move_labels(review, game, names_at)
        self.name = "you" if self._is_readers(side) else _side_name(side)
        self.whose = "your" if self._is_readers(side) else _whose(side)
        self.lessons = {verdict.place: self._lesson(verdict) for verdict in review.mistakes}

    def chance(self, towns: float) -> float:
        return towns if self.side == "towns" else round(1 - towns, 4)

    def gain(self, change: float) -> float:
        return change if self.side == "towns" else -change

    def takeaway(self) -> Takeaway | None:
        """It is the same whichever side is told."""
        if not (loser := self._loser):
            return None
        who, whose = (
            ("you", "your") if self._is_readers(loser) else (_side_name(loser), _whose(loser))
        )
        if mistakes := self._mistakes_of(loser):
            lesson = self.lessons[mistakes[0].place]
            actor = self._who_moved(lesson.place, lesson.seat)
            chose = f"In round {self.review.steps[lesson.step - 1].round}, {actor} chose"
            text = f"{chose} {_to(lesson.played)}. It was better {_to(lesson.better)}."
            return Takeaway(lesson.step, f"One thing {who} could do differently", text, lesson)
        sign = 1 if loser == "towns" else -1
        step = min(self.review.steps, key=lambda each: sign * each.change)
        fell = f"{sentence(whose)} chance fell most in round {step.round}, by {self.cause(step)}."
        text = f"{_found_nothing(who)} {fell}"
        return Takeaway(self._numbers[step.end - 1], f"No clear mistake by {who}", text, None)

    def cause(self, step: Step) -> str:
        move = self._entries[step.end - 1]
        if step.cause == "draws":
            return "luck"
        if isinstance(move, Nominate):
            return "the vote"
        return f"{self._whose_move(step.end - 1, int(maker_of(move)))} choice"

    def points(self) -> dict[Cause, int]:
        """What each cause added, rounded so that the sum leads from the start to the result."""
        shifts = self.review.shifts
        totals = accumulate(map(self.gain, shifts.values()), initial=self.chance(self.review.start))
        rounded = pairwise(round(100 * total) for total in totals)
        return {cause: new - old for cause, (old, new) in zip(shifts, rounded, strict=True)}

    def summary(self) -> str:
        """Luck against play."""
        points = self.points()
        parts = [_shifted("luck", points["draws"], " point")]
        for side in (self.side, _OTHER[self.side]):
            yours = "your side's" if side == "towns" else "your"
            whose = yours if self._is_readers(side) else _whose(side)
            parts.append(_shifted(f"{whose} choices", points[side]))
        start = percent(self.chance(self.review.start))
        began = f"{sentence(self.name)} began with a chance of {start}."
        return f"{began} Over the game, {listed(parts)}. Choices include blind guesses."

    def chapters(self) -> list[Chapter]:
        return list(map(self._chapter, self.review.swings))

    def own_lessons(self) -> list[Lesson]:
        """The costliest of the reader's mistakes, or of the side's, that no chapter tells."""
        untold = {lesson.place for lesson in self._untold()}
        places = [each.place for each in self._mistakes_of(self.side) if each.place in untold]
        return [self.lessons[place] for place in sorted(places[:_MOST_LESSONS])]

    def other_lessons(self) -> list[Lesson]:
        own = self.own_lessons()
        return [lesson for lesson in self._untold() if lesson not in own]

    def made_no_mistake(self) -> bool:
        return not self._mistakes_of(self.side)

    def standing(self, step: Step) -> str:
        """What to say of a position that is decided before the game's end."""
        if 0 < step.chance < 1 or (step is self.review.steps[-1] and self.review.over):
            return ""
        if step.chance:
            return "Nothing could now stop the towns."
        return f"{self.names_at(step.end - 1).title(HUNTER)} could now force a win."

    def _untold(self) -> list[Lesson]:
        told = {swing.place for swing in self.review.swings}
        return [lesson for lesson in self.lessons.values() if lesson.place not in told]

    def _is_readers(self, side: Side) -> bool:
        return self._reader is not None and side_of(self._reader) == side

    def _mistakes_of(self, side: Side) -> list[Verdict]:
        """On the reader's side, only those that they made themselves. The worst comes first."""

        def counts(verdict: Verdict) -> bool:
            if not self._is_readers(side):
                return side_of(verdict.seat) == side
            names = self.names_at(verdict.place)
            return verdict.seat == names.reader and verdict.seat not in names.stand_ins

        own = filter(counts, self.review.mistakes)
        return sorted(own, key=lambda each: (not each.passed_up_a_win, -each.cost))

    def _who_moved(self, place: int, seat: int) -> str:
        names = self.names_at(place)
        return f"{names.whose(seat)} bot" if seat in names.stand_ins else names.of(seat)

    def _whose_move(self, place: int, seat: int) -> str:
        names = self.names_at(place)
        return f"{names.whose(seat)} bot's" if seat in names.stand_ins else names.whose(seat)

    def _lesson(self, verdict: Verdict) -> Lesson:
        place, number = verdict.place, self._numbers[verdict.place]
        voice, whose = Voice(self.names_at(place)), self._whose_move(place, verdict.seat)
        assert verdict.better
        return Lesson(
            number,
            place,
            verdict.seat,
            f"Round {self.review.steps[number - 1].round}: {whose} mistake",
            self._labels[place][verdict.played],
            self._labels[place][verdict.better],
            voice.reason(verdict.reasons),
            "" if verdict.passed_up_a_win else worth(verdict.cost),
            voice.chains(verdict.reasons),
        )

    def _chapter(self, swing: Swing) -> Chapter:
        number, lesson = self._numbers[swing.place], self.lessons.get(swing.place)
        step, names = self.review.steps[number - 1], self.names_at(swing.place)
        is_gain = self.gain(step.change) > 0
        told = [*map(Voice(names).tell, swing.facts), self.standing(step)]
        if swing.seat is None or swing.played is None:
            what = ("good luck" if is_gain else "bad luck") if step.cause == "draws" else "the vote"
        else:
            paid_off = is_gain == (side_of(swing.seat) == self.side)
            kinds = ("mistake", "lucky mistake") if lesson else ("unlucky choice", "good choice")
            what = f"{self._whose_move(swing.place, swing.seat)} {kinds[paid_off]}"
            told.insert(0, f"Played: {self._labels[swing.place][swing.played]}.")
            if not (lesson or paid_off):
                told.append(_found_nothing(self._who_moved(swing.place, swing.seat)))
        before, after = (self.chance(each) for each in (step.chance - step.change, step.chance))
        heading, text = f"Round {step.round}: {what}", " ".join(filter(None, told))
        return Chapter(
            number, heading, percent(round(before, 4)), percent(after), is_gain, text, lesson
        )


def _move_labels(
    review: Review, game: Game[View], names_at: Callable[[int], Names]
) -> dict[int, dict[str, str]]:
    """For each choice that is told: its moves as a review lists them, and as the reader does."""
    labels, entries, then = {}, game.entries(), game.rewound(0)
    seats = {each.place: each.seat for each in review.mistakes}
    seats |= {each.place: each.seat for each in review.swings if each.seat is not None}
    for place, seat in sorted(seats.items()):
        for entry in entries[then.position : place]:
            then.play(entry)
        view, names = then.view(SPECTATOR), names_at(place)
        labels[place] = {move_name(it, view): move_name(it, view, names) for it in then.moves(seat)}
    return labels


def _to(label: str) -> str:
    return f"to {label[0].lower()}{label[1:]}"


def _found_nothing(who: str) -> str:
    return f"From what {who} could know, the review finds no clearly better move."


def _side_name(side: str) -> str:
    return "the Hunter" if side == "hunter" else "the towns"


def _whose(side: str) -> str:
    return "the Hunter's" if side == "hunter" else "the towns'"


def _shifted(cause: str, points: int, unit: str = "") -> str:
    if not points:
        return f"{cause} changed nothing"
    amount = f"{abs(points)}{unit}{'s' if unit and abs(points) > 1 else ''}"
    return f"{cause} {'added' if points > 0 else 'took away'} {amount}"
