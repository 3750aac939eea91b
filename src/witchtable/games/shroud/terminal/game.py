"""A Death Shroud story, for one player or several who share the keyboard."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import msgspec

from witchtable.core.errors import IllegalMove
from witchtable.core.game import Game
from witchtable.core.notes import Wrote
from witchtable.core.rules import CHANCE, Entry, Event, Prompt
from witchtable.games.shroud.journal.memory import Vision
from witchtable.games.shroud.journal.story import Story
from witchtable.games.shroud.journal.topics import NOTES, label_of
from witchtable.games.shroud.rules import events as e
from witchtable.games.shroud.rules import moves as m
from witchtable.games.shroud.rules.guide import CONTENT_NOTE, CURES, FEEDINGS, GUIDE, PREMISE
from witchtable.games.shroud.rules.narration import move_name
from witchtable.games.shroud.rules.notes import Close, SceneTitled
from witchtable.games.shroud.rules.oracle import ORACLE
from witchtable.games.shroud.rules.view import View, WitchView
from witchtable.games.shroud.table.actions import EnterChance, PutBackMove, TakeBackMove
from witchtable.games.shroud.table.dice import awaits_real_dice
from witchtable.games.shroud.table.policy import TablePolicy
from witchtable.games.shroud.table.setup import StorySetup
from witchtable.games.shroud.terminal import aftermath, making
from witchtable.games.shroud.terminal.making import draft_of, read_draft
from witchtable.games.shroud.terminal.prose import show_prose
from witchtable.games.shroud.terminal.recalling import show_recall
from witchtable.games.shroud.terminal.rolling import set_up_roll
from witchtable.games.shroud.terminal.sheet import brief, sheet
from witchtable.games.shroud.terminal.writing import Pen
from witchtable.tables.actions import Configure
from witchtable.tables.local import LocalTable
from witchtable.tables.setup import Setup
from witchtable.terminal.asking import Back, Command, Quit
from witchtable.terminal.game import TerminalGame
from witchtable.terminal.screen import Screen

_MAY_BE_UNSAID = "Press Enter alone to leave it unsaid."


class Terminal(TerminalGame[View]):
    about = "a solo story, with adult themes"

    @classmethod
    def setup_for(cls, game: Game[View]) -> Setup:
        return StorySetup(real_dice=awaits_real_dice(game))

    def __init__(self, table: LocalTable[View], screen: Screen) -> None:
        super().__init__(table, screen)
        # What has just been typed is on the screen already, and needs no telling.
        self._pen = Pen(table, screen, self.ask, on_saved=self.skip_news)
        self.ask.commands |= {
            "look": Command("show the witch's sheet and the scene", self.look),
            "write": Command("write in the journal", self._write),
            "erase": Command("delete your last paragraph", lambda: self._pen.erase_last(self.seat)),
            "restore": Command("bring back something that you deleted", self._pen.bring_back),
            "title": Command("give the scene a title", self._title_scene),
            "journal": self.ask.commands.pop("history")._replace(about="read the story so far"),
            "undo": Command("take back the last move; your writing stays", self._undo),
            "redo": Command("put back what undo took", self._redo),
            "dice": Command("switch between your own dice and cards, and mine", self._switch_dice),
        }

    @property
    def witch(self) -> WitchView:
        return self.view.witches[self.seat]

    @property
    def policy(self) -> TablePolicy:
        policy = self.table.policy
        assert isinstance(policy, TablePolicy)
        return policy

    def guide(self) -> Sequence[tuple[str, str]]:
        return GUIDE

    def welcome(self) -> None:
        self.screen.say()
        if self.game.position:
            self.look()
        else:
            self.screen.say(PREMISE)
            self.screen.say(CONTENT_NOTE)
        self.screen.say()

    def look(self) -> None:
        view = self.view
        for witch in view.witches:
            if witch.name:
                self.screen.show(sheet(view, witch, self._visions(witch)))

    def tell(self, since: int, paced: bool = False) -> None:
        story, headed = self.policy.story(), set[int]()
        for place, event in self.game.timeline(since):
            text = self.rules.narrate(event, self.seat)
            match event:
                case e.SceneOpened(scene):
                    self.screen.heading(story.scenes[scene - 1].heading)
                    headed.add(scene)
                case SceneTitled(scene=scene) if scene in headed:
                    pass
                case Wrote(topic=topic) if text:
                    if (
                        label := f"A note on {NOTES[topic].lower()}"
                        if topic in NOTES
                        else label_of(topic)
                    ):
                        self.screen.say(label, "dim")
                    show_prose(self.screen, text, event.other_wordings)
                case _ if text:  # what was erased has none
                    self._show_play(event, text, story)
                    show_recall(self.screen, event, place, story, self.policy.memory)

    def _show_play(self, event: Event, text: str, story: Story) -> None:
        match event:
            case e.CardRead(_, card) if ORACLE[card.card].invites_character:
                is_free = all(each.card != card.card for each in story.subjects.values())
                self.screen.say(text, "bold", aside="someone new?" * is_free)
            case e.CardRead() | e.Rolled() | e.Fired() | e.CameTrue() | e.OmenSeen():
                self.screen.say(text, "bold")
            case _:
                self.screen.say(text)

    def advance(self) -> None:
        if self.policy.story().closed:
            self._offer_to_reopen()
            return
        waiting = self.game.waiting
        if waiting[0] != CHANCE and self.seat not in waiting:
            self.seat = int(waiting[0])
        prompt = self.prompt()
        assert prompt is not None
        if waiting[0] == CHANCE:
            self._take_chance(prompt)
            return
        moves, rng = self.game.moves(self.seat), self.table.rng("making")
        if prompt.kind == "create":
            self._create(rng)
        elif prompt.kind == "assign":
            self.table.play(making.assign(self.ask, moves, rng))
            self.tell_news()
            self.screen.show(sheet(self.view, self.witch, ()))
        elif prompt.kind == "rest":
            self._rest(prompt, moves)
        else:
            self.screen.say()
            self.screen.say(prompt.why, "dim")
            self.table.play(
                aftermath.decide(self.ask, prompt, self.witch, moves, self._visions(self.witch))
            )

    def _visions(self, witch: WitchView) -> tuple[Vision, ...]:
        return self.policy.memory.waiting_visions(witch.visions)

    def _title_scene(self) -> None:
        if not self.view.scene:
            raise IllegalMove("No scene has opened yet.")
        if text := self.ask.text(f"What is scene {self.view.scene} called?", str, _MAY_BE_UNSAID):
            note = {"do": "scene_title", "seat": self.seat, "scene": self.view.scene, "text": text}
            self.table.play(note)
            self.tell_news()

    def _offer_to_reopen(self) -> None:
        choices: list[tuple[str, Callable[[], None]]] = [
            ("Take it up again", partial(self.table.play, Close(self.seat, closed=False))),
            ("Read it", self.ask.commands["journal"].run),
            ("Put the story away", self.ask.commands["quit"].run),
        ]
        self.ask.choose("This story has ended.", choices)()

    def _create(self, rng: random.Random) -> None:
        """A witch is one move, so a half-picked one waits in the journal as a paragraph."""
        paragraphs = self._pen.paragraphs(self.seat)
        drafts = {at: picks for at, text in paragraphs.items() if (picks := read_draft(text))}
        picks = next(reversed(drafts.values()), {})
        try:
            left_out = self.policy.story().left_out
            self.table.play(
                making.create(self.ask, self.screen, self.view, self.seat, rng, picks, left_out)
            )
        except (Quit, KeyboardInterrupt):
            if picks:
                self._pen.save(self.seat, draft_of(picks))
                self._erase(drafts)
            raise
        self._erase(drafts)

    def _erase(self, places: Iterable[int]) -> None:
        for place in places:
            self._pen.erase(self.seat, place)

    def _rest(self, prompt: Prompt, moves: Sequence[Entry]) -> None:
        rolls = [move for move in moves if isinstance(move, m.Roll)]
        feeds = [(str(FEEDINGS[move.feed]), move) for move in moves if isinstance(move, m.Feed)]
        heals = [
            (f"The injury through {move.injury.title()}, by: {CURES[move.by]}", move)
            for move in moves
            if isinstance(move, m.Heal)
        ]
        play, scene, end = self.table.play, m.Scene(self.seat), m.EndScene(self.seat)
        others = [(w.name or "", w.seat) for w in self.view.witches if w.seat != self.seat]
        menu: list[tuple[str, object, Callable[[], None]]] = [
            ("Open a scene", end not in moves, partial(play, scene)),
            ("Roll for something", rolls, partial(self._roll, rolls)),
            ("Ask the cards", True, self._ask_the_cards),
            ("Write in the journal", True, self._write),
            ("Feed", True, lambda: play(self.ask.choose("How is Fuel taken?", feeds))),
            ("Heal an injury", heals, lambda: play(self.ask.choose("Heal what, and how?", heals))),
            ("Next scene", end in moves, partial(play, scene)),
            ("End this scene", end in moves, partial(play, end)),
            ("Play another witch", others, lambda: self._switch_witch(others)),
            ("Undo", True, self._undo),
            ("Put the story away", True, self.ask.commands["quit"].run),
        ]
        self.screen.say()
        name, numbers = f"{self.witch.name}:", brief(self.witch)
        fits = len(name) + len(numbers) < self.screen.width
        for line in [f"{name} {numbers}"] if fits else [name, numbers]:
            self.screen.say(line)
        self.ask.choose(prompt.question, [(label, do) for label, open_, do in menu if open_])()

    def _ask_the_cards(self) -> None:
        question = self.ask.text("What do you ask?", str, _MAY_BE_UNSAID)
        self.table.play({"do": "ask", "seat": self.seat, "question": question})

    def _switch_witch(self, others: Sequence[tuple[str, int]]) -> None:
        self.seat = self.ask.choose("Which witch?", others)

    def _take_chance(self, prompt: Prompt) -> None:
        card = "Like D10 or Serpent, with r if reversed; or three dice, like 3 2 5."
        hint = f"{'1 to 6.' if prompt.kind == 'die' else card} Enter alone leaves it to me."
        self.ask.text(prompt.question, self._enter_chance, hint)

    def _enter_chance(self, typed: str) -> None:
        self.table.answer(EnterChance, typed)

    def _write(self) -> None:
        self._pen.write(self.seat)

    def _roll(self, rolls: Sequence[m.Roll]) -> None:
        want = self.ask.text(f"What does {self.witch.name} want?", str, _MAY_BE_UNSAID)
        try:
            roll = set_up_roll(self.ask, self.witch, rolls, self.policy.sets_off)
        except (Quit, KeyboardInterrupt):
            self._pen.save(self.seat, want)
            raise
        self.table.play({**msgspec.to_builtins(roll), "want": want})

    def _undo(self) -> None:
        self.table.answer(TakeBackMove)
        self.screen.say(f"Taken back: {move_name(self.game.redoable()[0])}.", "bold")
        raise Back

    def _redo(self) -> None:
        undone = self.game.redoable()
        self.table.answer(PutBackMove)
        self.screen.say(f"Put back: {move_name(undone[0])}.", "bold")
        raise Back

    def _switch_dice(self) -> None:
        real_dice, awaited = not self.policy.info([self.seat]).real_dice, self.game.waiting
        self.table.act(Configure(real_dice=real_dice))
        self.screen.say("You throw and draw from now on." if real_dice else "I throw and draw.")
        if CHANCE in awaited:
            raise Back
