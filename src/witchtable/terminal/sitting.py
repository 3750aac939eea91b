"""One sitting at a table: tell what has happened, get the next move, and repeat."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from witchtable.core.errors import IllegalMove, MalformedMove
from witchtable.core.game import Game
from witchtable.core.rules import CHANCE, Event, Prompt
from witchtable.games import GAMES
from witchtable.tables.errors import StaleMove
from witchtable.tables.local import LocalTable
from witchtable.terminal.asking import Asker, Back, Command, Quit
from witchtable.terminal.screen import Screen

View = TypeVar("View")

_RECAP_ENTRIES = 12


class Sitting(Generic[View]):
    """Each game fills in how it looks, and how its decisions are asked."""

    def __init__(self, table: LocalTable[View], screen: Screen, seat: int) -> None:
        self.table = table
        self.screen = screen
        self.seat = seat
        self.rules = GAMES[table.game.name]
        self.ask = Asker(screen)
        self.ask.explain = self._explain
        self.ask.commands |= {
            "look": Command("show the table", self.look),
            "history": Command("tell the game so far", lambda: self.tell(since=0), lengthy=True),
            "rules": Command(
                "the rules in brief", lambda: screen.sections(self.guide()), lengthy=True
            ),
        }
        self._told = max(0, table.game.position - _RECAP_ENTRIES)

    @property
    def game(self) -> Game[View]:
        return self.table.game

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    def guide(self) -> Sequence[tuple[str, str]]:
        raise NotImplementedError

    def welcome(self) -> None:
        raise NotImplementedError

    def look(self) -> None:
        raise NotImplementedError

    def show_event(self, event: Event, text: str) -> None:
        raise NotImplementedError

    def advance(self) -> None:
        """Get one move made, by a person, a bot or chance."""
        raise NotImplementedError

    def run(self) -> None:
        """Returns when the game is over or the player leaves."""
        self.screen.heading(self.rules.title)
        self.screen.say(f"{self.rules.credit} This edition is unofficial.", "dim")
        self.welcome()
        self.screen.say("Type ? at any prompt for help. Every move is saved as it is made.", "dim")
        if self._told:
            self.screen.say()
            self.screen.say("Where you left off:", "bold")
        try:
            self.tell_news()
            while not self.game.over:
                self._advance_or_explain()
                self.tell_news()
        except Quit:
            self._farewell()
        except KeyboardInterrupt:
            self.screen.say()
            self._farewell()
            raise
        else:
            self.show_the_end()

    def show_the_end(self) -> None:
        self.look()
        self.screen.say(f"The whole record: witchtable record {self.table.id}", "dim")

    def tell(self, since: int) -> None:
        for event in self.game.history(self.seat, since):
            if text := self.rules.narrate(event, self.seat):  # erased writing has none
                self.show_event(event, text)

    def prompt(self) -> Prompt | None:
        return self.game.prompt(self.seat) or self.game.prompt(CHANCE)

    def tell_news(self) -> None:
        self.tell(self._told)
        self.skip_news()

    def skip_news(self) -> None:
        self._told = self.game.position

    def _advance_or_explain(self) -> None:
        try:
            self.advance()
        except Back:
            pass
        except (IllegalMove, MalformedMove) as refusal:
            self.screen.warn(str(refusal))
        except StaleMove as stale:
            self.screen.warn(f"{stale} That move was not made; here is where it stands.")

    def _explain(self) -> None:
        if prompt := self.prompt():
            self.screen.say(prompt.why)
            for ruling in self.rules.rulings:
                if ruling.name in prompt.rulings:
                    self.screen.ruling(ruling)
            self.screen.say()

    def _farewell(self) -> None:
        self.screen.say(f"Every move is saved. To go on: witchtable resume {self.table.id}", "bold")
