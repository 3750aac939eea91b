"""Whole games between phones that share nothing but a network."""

from tests.support.network import SERVERS
from tests.support.pages import ASKED
from tests.support.phones import ChromiumPhone, FirefoxPhone, play_to_the_end
from tests.support.server import until

LESS_THAN_A_GAME = 20_000  # bytes
NOTE_CONNECTIONS = """window.connections = [];
    window.RTCPeerConnection = new Proxy(RTCPeerConnection, {
        construct: (Real, values) => connections[connections.push(new Real(...values)) - 1],
    });"""
ENDS_OF_EACH_PATH = """() => connections
    .filter((each) => each.connectionState === "connected")
    .map((each) => each.sctp.transport.iceTransport.getSelectedCandidatePair())
    .map(({ local, remote }) => [local.address, remote.address])"""


def gather(host, *guests):
    link = host.host(towns=3)
    for town, guest in enumerate(guests, 1):
        guest.join(link, town)
    return [host, *guests]


def say(phone, words, listeners):
    for each in (phone, *listeners):
        each.tap("#menu")
        each.tap("[role=tab]", "Talk")
    phone.fill("#say-text", words)
    phone.tap("#say button:enabled")
    for each in (phone, *listeners):
        assert each.wait_for(".talk .remark", words).endswith(words)
        each.tap("#close-side")


def play(hunter, *towns):
    """All must be told of the same ending. Gives whether the Hunter won."""
    hunters, *others = play_to_the_end([hunter, *towns])
    has_won = hunters.startswith("You win!")
    assert has_won or hunters.startswith("You lose.")
    assert all(each.startswith("You lose." if has_won else "You win!") for each in others)
    return has_won


def score_of(phone):
    games, standings = phone.wait_for("#prompt-panel .running-score").split(": ")
    pairs = (each.replace("you", phone.name).split() for each in standings.split(", "))
    return games, {name: int(wins) for name, wins in pairs}


def bytes_between(world, source, target):
    ends = (source.machine.address, target.machine.address)
    return sum(size for flow, size in world.network.carried().items() if flow[:2] == ends)


def test_an_evening_has_talk_a_review_a_kept_game_and_a_rematch(world):
    ann, bo, cy = (ChromiumPhone(world, name) for name in ("Ann", "Bo", "Cy"))
    di = FirefoxPhone(world, "Di")
    everyone = gather(ann, bo, cy, di)
    say(di, "<b>Pizza?</b>", [ann, bo])
    ann.tap("#start")
    for each in (ann, bo):
        each.wait_for(ASKED)
    ann.tap("button", "I have seen the hands")
    say(bo, "Give me the love cards", [ann, di])

    ann_won = play(*everyone)
    wins = {each.name: int(ann_won == (each is ann)) for each in everyone}
    assert all(bytes_between(world, ann, each) > LESS_THAN_A_GAME for each in (bo, cy, di))
    assert di.visitor.faults == []

    for each in (bo, di):
        each.tap("#keep-game")
        each.wait_for("#toasts", "Kept")
        each.tap("a", "Review the game")
        each.wait_for("#review .plot svg")  # which the host's phone has worked out
        ending = each.wait_for("#review h1")
        each.run("history.back()")
        each.wait_for("body[data-live=on] .result")

    for each in everyone:
        each.tap("#rematch")
        each.wait_for("body[data-live=on] #start")
    seat = "return page.querySelector('.seat.yours').dataset.spot"
    (hunter,) = (each for each in everyone if each.run(seat) == "0")
    assert hunter is not ann
    cy.tap("#start")
    hunter_won = play(hunter, *(each for each in everyone if each is not hunter))
    for each in everyone:
        wins[each.name] += hunter_won == (each is hunter)
    for each in everyone:
        assert score_of(each) == ("Wins in two games", wins)

    ann.tab.context.close()
    bo.open(f"{world.url}/")
    bo.tap("#uploads a")
    assert bo.wait_for("#review h1") == ending


def test_firefox_can_be_the_host(world):
    ann, bo = gather(FirefoxPhone(world, "Ann"), ChromiumPhone(world, "Bo"))
    ann.tap("#start")
    play(ann, bo)
    assert ann.visitor.faults == []


def test_a_game_goes_through_the_relay_on_slow_lines_that_lose_packets(world):
    world.network.has_direct_paths = False
    ann, bo, cy = ChromiumPhone(world, "Ann"), ChromiumPhone(world, "Bo"), FirefoxPhone(world, "Cy")
    ann.tab.add_init_script(NOTE_CONNECTIONS)
    link = ann.host(towns=3)
    for each in (ann, bo, cy):
        each.machine.delay, each.machine.loss = 0.025, 0.01
    bo.join(link, 1)
    cy.join(link, 2)
    ann.tap("#start")
    play(ann, bo, cy)

    paths = until(lambda: len(found := ann.tab.evaluate(ENDS_OF_EACH_PATH)) == 2 and found)
    assert all(SERVERS in ends for ends in paths), paths
