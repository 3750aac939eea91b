"""Who sits where, in words: the roll call that opens a table, and each later change of seat."""

from witchtable.core.words import listed, sentence
from witchtable.games.covens.rules.names import Names
from witchtable.games.covens.rules.seats import HUNTER, seat_name
from witchtable.games.covens.table.people import People


def seat_news(people: People, place: int, seat: int, names: Names) -> str:
    """The words for the `Sit` at this place. A roll call is told whole, at its last seat."""
    if not people.is_roll_call(place):
        return _change(people, place, seat, names)
    return _roll_call(people, place, names) if seat == len(names.given) - 1 else ""


def _roll_call(people: People, place: int, names: Names) -> str:
    seating = people.seating(place)
    hunter = seating[HUNTER].person or people.character(HUNTER, seating[HUNTER]) or "A bot"
    towns = listed(map(names.of, range(HUNTER + 1, len(seating))))
    told = [
        "You are the Hunter." if names.reader == HUNTER else f"{hunter} is the Hunter.",
        f"The towns are {towns}.",
    ]
    for level in dict.fromkeys(each.level for each in seating if each.level):
        bots = [names.of(seat) for seat, each in enumerate(seating) if each.level == level]
        are = f"are {level} bots" if len(bots) > 1 else f"is a {level} bot"
        told.append(sentence(f"{listed(bots)} {are}."))
    return " ".join(told)


def _change(people: People, place: int, seat: int, names: Names) -> str:
    was, now = people.seating(place - 1)[seat], people.seating(place)[seat]
    which = "the Hunter's seat" if seat == HUNTER else seat_name(seat)
    if now.person and now.level:
        return f"A {now.level} bot plays for {names.of(seat)}."
    if now.person and was.person:
        return f"{names.does(seat, 'are')} back."
    if seat == names.reader and now.person:
        return f"You take {which}."
    if now.person:
        return f"{now.person} takes {which}."
    if name := people.character(seat, now):
        return f"{name}, a {now.level} bot, takes {which}."
    if now.level:
        return f"A {now.level} bot takes {which}."
    if was.person:
        return f"{was.person} no longer has {which}, which is free. Their old link no longer works."
    return f"{people.character(seat, was) or 'The bot'} leaves, so {which} is free."
