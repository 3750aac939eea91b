from tests.support.shroud import at_rest, in_scene


def test_making_a_witch():
    assert at_rest(vision="CJ reversed").game.story(0)[:3] == [
        "Nell is a witch whose magic bends luck and feeds on art. "
        "Poison: greed. Need: love. Skill: scholar.",
        "Nell starts with 3 Fuel.",
        "Nell has a vision of Injustice (Law reversed).",
    ]


def test_a_scene_and_a_question():
    nell = at_rest()
    start = nell.game.position
    nell.scene("HA reversed", "D6", "C7")
    nell.do("ask", question="Is the door locked?")
    nell.draw("DA reversed")
    assert nell.game.story(0, start) == [
        "Scene 1 opens.",
        "Where: Isolation (Fool reversed).",
        "Why: Hard Choice (Winter).",
        "Who: Despair (Fairy).",
        "Nell asks the cards: Is the door locked?",
        "Answer: Close (Key reversed).",
    ]


def test_a_roll_with_every_cost():
    nell = in_scene()
    start = nell.game.position
    nell.roll(2, 2, "S9", drive="need", fuel=1, wager=1, want="the key")
    nell.drain("poison", "need")
    assert nell.game.story(0, start) == [
        "Nell's aim: the key. The bonus is 2 (+1 for Need, +1 for Fuel), with a wager of 1.",
        "Nell works Witchery: Fuel falls from 3 to 2.",
        "The wager comes off Prophecy: it falls from 5 to 4.",
        "The dice show 2 and 2. With +1 left after the wager, that makes 5: a failure. "
        "Lion is read as Arrogance.",
        "A low die drains Poison: it falls from 4 to 2.",
        "A low die drains Need: it falls from 3 to 1.",
        "A card of Nell's own suit wears Prophecy down: it falls from 4 to 3.",
        "Double 2s: Nell is injured through Need.",
    ]


def test_a_negative_bonus():
    nell = in_scene()
    nell.roll(3, 3, "D6")
    nell.reach()
    assert nell.game.story(0)[-2:] == [
        "Nell reaches for something. "
        "The bonus is -1 (-1 for one injury), so nothing is rolled or spent.",
        "Scene 1 ends.",
    ]


def test_an_omen_and_its_chain():
    nell = at_rest()
    start = nell.game.position
    nell.ask("SA")
    nell.omen("prophecy", "witchery", reset="poison")
    nell.act("witchery")
    nell.act("need", "injury")
    nell.fulfil("CJ", ["poison", "prophecy"])
    nell.draw("D6", "D7 reversed")
    assert nell.game.story(0, start) == [
        "Nell asks the cards.",
        "Answer: Rebirth (Phoenix).",
        "Phoenix is Nell's own card: an omen.",
        "The omen triggers Prophecy.",
        "The omen triggers Witchery.",
        "Poison is reset to 4.",
        "Witchery breaks loose and serves Nell's wish, at any cost to others.",
        "The loose magic takes its toll: Fuel falls from 3 to 1.",
        "Witchery triggers Need, the next lowest pool.",
        "Need takes over: Nell must have love.",
        "Nell feeds, and someone is hurt: Fuel rises from 1 to 4.",
        "Prophecy takes hold of Nell.",
        "Prophecy is reset to 5.",
        "Prophecy and Poison swap: they now stand at 4 and 5.",
        "Nell's vision comes true: Justice (Law).",
        "No vision is left on the table, so all 36 cards are shuffled together.",
        "Need is reset to 3.",
        "Witchery is reset to 2.",
        "Twist: Hard Choice (Winter).",
        "Twist: Outcast (Wolf reversed).",
    ]
