"""Short visits to a server, which between them use every operation and action of the API rightly.

Each is given a way to make a new visitor, and a generator.
"""

import json
import random
from collections.abc import Callable

import httpx

from tests.support import travelling
from tests.support.push import Mailbox
from tests.support.server import ROOT, Person, finish, until

PASSPHRASE = "eye of newt"
FINISHED_GAME = (ROOT / "tests/records/covens-coven.json").read_bytes()
STORY = (ROOT / "tests/records/shroud-playtest.json").read_bytes()
SPELLS = (ROOT / "examples/spells.toml").read_bytes()


class Guest(Person):
    """Someone who has given the passphrase."""

    def __init__(self, http: httpx.Client) -> None:
        super().__init__(http)
        self.headers = {"authorization": f"Bearer {self.key}"}
        permit = self.ask("POST", "/api/permits", json={"passphrase": PASSPHRASE}).json()["permit"]
        self.headers["x-permit"] = permit

    def request(self, method: str, path: str, **more: object) -> httpx.Response:
        return self.http.request(method, path, headers=self.headers, **more)

    def ask(self, method: str, path: str, **more: object) -> httpx.Response:
        """The request must succeed. `CODE` in its path stands for the present table."""
        response = self.request(method, path.replace("CODE", self.code or ""), **more)
        assert response.is_success, f"{method} {path}: {response.text}"
        return response

    def go(self, path: str, **more: object) -> "Guest":
        """Goes to the table that this opens."""
        self.code = self.ask("POST", path, **more).json()["code"]
        return self

    def do(self, do: str, **keys: object) -> None:
        """An action that answers the present prompt."""
        response = self.step(do, **keys)
        assert response.is_success, f"{do}: {response.text}"

    def read(self, *paths: str) -> None:
        for path in paths:
            self.ask("GET", f"/api/tables/CODE/{path}")


New = Callable[[], Guest]


def lobby(new: New, rng: random.Random) -> None:
    ann, bo, phone = new().open(seat=1, towns_follow=rng.random() < 0.5), new(), new()
    bo.code = phone.code = ann.code
    bo.act("sit", name="Bo")
    bo.act("chat", id="hello", text="Hello")
    ann.act("remove", name="Bo")
    ann.act("let_back", name="Bo")
    bo.act("sit", seat=2, name="Bo")
    phone.act("claim", key=bo.act("key")["key"])
    ann.act("change_watch_link")
    ann.act("configure", timer=60, pace="instant", bots="random")
    ann.act("start")
    bo.act("order", seat=2, follow=1)
    bo.act("cancel_order", seat=2, prompt="census")
    bo.act("bot", seat=2)
    bo.act("back")
    bo.act("seen", position=1)
    bo.act("free", seat=2)
    ann.ask("POST", "/api/qr", json={"url": f"{ann.http.base_url}/t/{ann.code}"})


def card_game(new: New, rng: random.Random) -> None:
    ann, seat = new(), rng.randrange(4)
    spells = ann.ask("POST", "/api/spells", content=SPELLS).json()
    ann.open(seat=seat, start=True, options={"towns": 3, "spells": spells})
    while not until(ann.asked)["moves"] or ann.asked()["prompt"]["kind"] == "look":
        ann.answer(rng)
    ann.read(f"hint?seat={seat}", f"odds?seat={seat}", "round?as=bgg", "inspection", "steps")
    ann.attempt_move({"do": "say", "seat": seat, "text": "love to me"})  # the Hunter may not
    finish([ann], rng)
    ann.read("record", "text?as=bgg", "missed")
    ann.code = ann.act("rematch")["code"]
    ann.ask("GET", "/api/tables/CODE?since=1")


def hunters_look(new: New, rng: random.Random) -> None:
    ann = new().open(seat=0, start=True)
    ann.act("look", round=until(ann.asked)["view"]["round"])


def shared_device(new: New, rng: random.Random) -> None:
    ann = new().open(sharing={"1": "Ann", "2": "Bo"}, start=True)
    while (seat := ann.see()["sharing"]["next"]) is None:
        ann.answer(rng)
    ann.act("hold", seat=seat)
    ann.act("cover")


def review(new: New, rng: random.Random) -> None:
    ann = new().go("/api/reviews", content=FINISHED_GAME)
    ann.read("review", "review/frames?first=1&eyes=1", "review/steps", "review/findings", "text")
    wanted = {"position": rng.randrange(20), "seat": 1, "bots": "steady", "pace": "instant"}
    ann.go("/api/tables/CODE/play-on", json=wanted).see()


def dice(new: New, rng: random.Random) -> None:
    ann = new().open("shroud")
    ann.do("roll_witch")
    ann.move({"do": "scene", "seat": 0})
    ann.do("redraw", place=min(ann.see()["info"]["redrawable"]))
    ann.do("undo")
    ann.do("redo")
    ann.do("undo")
    ann.act("configure", real_dice=True, readable=True)
    ann.move({"do": "scene", "seat": 0})
    ann.do("enter", typed="3 2 5")


def writing(new: New, rng: random.Random) -> None:
    ann = new().go("/api/stories", content=STORY)
    place = travelling.write(ann, "[[Mab]] ran.", links={"Mab": "character"})
    travelling.write(ann, "[[Mab]] hid.", place=place, was=["[[Mab]] ran."])
    travelling.write(ann, "[[Mab]] sang.", place=place, was=["[[Mab]] ran."])
    travelling.choose(ann, place, keep=0)
    ann.act("bring_back", item=ann.see()["info"]["deleted"][0]["id"])
    mill = {"do": "place", "seat": 0, "name": "The mill", "about": ""}
    entry = ann.move(mill)["place"]
    ann.act("amend", place=entry, move=mill | {"about": "It creaks."}, was=mill)
    ann.read("names?q=ma", "search?q=mill", f"subjects/{entry}", "someone-new?card=C6")
    ann.act("merge_entries", place=entry, into="character")
    ann.act("erase")
    form = rng.choice(("markdown", "html", "lonelog", "obsidian"))
    ann.read(f"export?as={form}&fiction_only=false", "record")
    paragraph = {"do": "paragraph", "id": "late", "seat": 0, "text": "Dusk."}
    for path in ("tables/CODE/record", "tables/CODE/export", "backup"):
        unsent = [{"code": ann.code, "action": paragraph}]
        ann.ask("POST", f"/api/{path}/with-unsent?as={form}", json=unsent)


def lesson(new: New, rng: random.Random) -> None:
    ann = new().open("shroud", lesson="story")
    while ann.see()["lesson"]["stage"] != "strayed":
        ann.answer(rng)
    ann.do("rejoin")


def deleting(new: New, rng: random.Random) -> None:
    ann = new().open(rng.choice(("covens", "shroud")))
    backup = json.loads(travelling.backup(ann).content)
    ann.ask("DELETE", "/api/tables/CODE")
    ann.ask("GET", "/api/deleted-tables")
    ann.ask("POST", "/api/backup", json=backup)
    ann.ask("POST", "/api/tables/CODE/bring-back")
    ann.ask("GET", "/api/tables")
    ann.ask("DELETE", "/api/tables/CODE?erase=true")


def pairing(new: New, rng: random.Random) -> None:
    laptop, phone = new().open("shroud"), new()
    for kind in ("link", "recovery-code"):
        code = {"code": laptop.ask("POST", f"/api/devices/{kind}").json()["code"]}
        phone.ask("POST", "/api/devices/preview", json=code)
        phone.ask("POST", "/api/devices", json=code)
    phone.ask("POST", "/api/profile", json={"copies": ["{}"]})
    other = laptop.ask("GET", "/api/devices").json()["devices"][-1]
    laptop.ask("DELETE", f"/api/devices/{other['id']}")


def alerts(new: New, mailbox: Mailbox) -> None:
    """Its visitor has no table, so nothing is ever sent."""
    ann = new()
    ann.ask("GET", "/api/alerts")
    ann.ask("POST", "/api/alerts", json=mailbox.subscription)
    ann.ask("DELETE", "/api/alerts")


SCENES = (
    *(lobby, card_game, hunters_look, shared_device, review),
    *(dice, writing, lesson, deleting, pairing),
)
