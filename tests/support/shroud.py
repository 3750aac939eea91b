"""One seat of a Shroud story, with a short method for each move. All play is by real moves."""

import witchtable

POOLS = ("prophecy", "poison", "need", "witchery")
CODES = tuple(
    suit + rank for suit in "CDHS" for rank in ("6", "7", "8", "9", "10", "J", "Q", "K", "A")
)
TRAITS = {
    "specialty": "luck",
    "fuel": "art",
    "poison": "greed",
    "need": "love",
    "skill": "scholar",
}


class Player:
    """Pools are in the order of `POOLS`. A card is its code, and "D10 reversed" if it lies so."""

    def __init__(self, game, seat=0):
        self.game = game
        self.seat = seat

    def fact(self, key):
        return self.game.summary()[key]

    @property
    def sheet(self):
        return self.fact("witches")[self.seat]

    @property
    def pools(self):
        return tuple(self.sheet["pools"][pool] for pool in POOLS)

    @property
    def fuel(self):
        return self.sheet["fuel"]

    @property
    def injuries(self):
        return self.sheet["injuries"]

    @property
    def visions(self):
        return self.sheet["visions"]

    @property
    def deck(self):
        return self.game.view(self.seat).deck

    @property
    def out_of_deck(self):
        return set(CODES) - set(self.deck)

    @property
    def triggered(self):
        return self.game.view(self.seat).triggered

    @property
    def awaited(self):
        """The kind of decision that the story waits for, such as "rest", "die" or "fire"."""
        return self.game.prompt(self.game.waiting[0]).kind

    def offered(self, do):
        return [move for move in self.game.moves(self.seat) if move.__struct_config__.tag == do]

    def do(self, do, **keys):
        self.game.play({"do": do, "seat": self.seat, **keys})

    def throw(self, *values):
        for value in values:
            self.game.play({"do": "die", "value": value})

    def draw(self, *cards):
        for card in cards:
            code, _, side = card.partition(" ")
            self.game.play({"do": "card", "card": code, "reversed": side == "reversed"})

    def create(self, name="Nell", **traits):
        self.do("create", name=name, traits=TRAITS | traits)

    def assign(self, pools, card):
        self.do("assign", pools=dict(zip(POOLS, pools, strict=True)), card=card)

    def make(self, name="Nell", *, fuel=3, vision="CJ", pools=(5, 4, 3, 2), own="SA"):
        self.create(name)
        self.throw(fuel)
        self.draw(vision)
        self.assign(pools, own)

    def scene(self, *cards):
        self.do("scene")
        self.draw(*cards)

    def ask(self, *cards):
        """One question for each card."""
        for card in cards:
            self.do("ask")
            self.draw(card)

    def reach(self, **keys):
        """The `roll` move alone."""
        plain = {"drive": None, "skill": False, "specialty": False, "fuel": 0, "wager": 0}
        self.do("roll", **plain | keys)

    def roll(self, first, second, card, **keys):
        self.reach(**keys)
        self.throw(first, second)
        self.draw(card)

    def drain(self, *pools):
        for pool in pools:
            self.do("drain", pool=pool)

    def omen(self, first, second, *, reset):
        self.do("omen", trigger=[first, second], reset=reset)

    def act(self, pool, feed="none"):
        self.do("act", pool=pool, feed=feed)

    def fulfil(self, vision, swap=None):
        self.do("fulfil", vision=vision, swap=swap)


def unmade(**options):
    return Player(witchtable.new_game("shroud", **options))


def at_rest(options=None, **sheet):
    """Nell, with 3 Fuel, pools of 5, 4, 3 and 2, the vision CJ, and SA as her own card."""
    nell = unmade(**options or {})
    nell.make(**sheet)
    return nell


def in_scene(options=None, **sheet):
    """The same, in a scene that drew C6, C7 and C8."""
    nell = at_rest(options, **sheet)
    nell.scene("C6", "C7", "C8")
    return nell


def two_witches(*, toms_vision="HJ", **options):
    """Nell as above, and Tom, who differs in his vision and in having HA as his own card."""
    nell = at_rest({"witches": 2, **options})
    tom = Player(nell.game, 1)
    tom.make("Tom", vision=toms_vision, own="HA")
    return nell, tom
