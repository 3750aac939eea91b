import pytest

from witchtable.core.errors import BadOptions
from witchtable.core.limits import Share
from witchtable.hosts.server.addresses import Proxies
from witchtable.web.access.allowances import Allowances, read_factor
from witchtable.web.access.meters import HOUR, Caller, Rate, Slots, TooMany

ANN, BO = Caller("ann", "club"), Caller("bo", "club")


def remembered(meter):
    return sum(len(names) for _, _, names in meter._accounts)


def refusal(attempt, *arguments):
    with pytest.raises(TooMany) as caught:
        attempt(*arguments)
    return caught.value


def test_an_allowance_can_be_used_at_once_and_comes_back_when_it_says():
    now = [1e6]
    rate = Rate("tables", Share(7, None), HOUR, lambda: now[0])
    for _ in range(7):
        rate.spend(ANN)
    assert refusal(rate.spend, ANN).retry_after == 515
    now[0] += 514
    assert str(refusal(rate.spend, ANN)).endswith("7 an hour. Try again in 1 second.")
    now[0] += 1
    rate.spend(ANN)
    now[0] += 100 * HOUR
    rate.spend(ANN, 7)
    assert refusal(rate.spend, ANN).retry_after == 515


def test_a_runaway_key_does_not_lock_out_its_neighbours_but_new_keys_do_not_help_it():
    rate = Rate("tables", Share(2, 3), HOUR, lambda: 0)
    rate.spend(ANN, 2)
    for _ in range(10):
        assert "from you:" in str(refusal(rate.spend, ANN))
    rate.spend(BO)
    assert "from your network" in str(refusal(rate.spend, Caller("new", "club")))
    rate.spend(Caller("new", "elsewhere"))


def test_a_flood_of_keys_neither_fills_memory_nor_frees_an_address():
    rate = Rate("tables", Share(50_000, 50_000), HOUR, lambda: 0)
    rate.spend(ANN, 50_000)
    for number in range(25_000):
        rate.spend(Caller(str(number), "elsewhere"))
    assert remembered(rate) == 10_002
    assert "your network" in str(refusal(rate.spend, BO))


def test_slots_that_are_given_back_are_forgotten():
    slots = Slots("sockets", Share(1, 2))
    slots.take(ANN)
    assert "from you:" in str(refusal(slots.take, ANN))
    slots.take(BO)
    assert "your network" in str(refusal(slots.take, Caller(None, "club")))
    slots.give_back(ANN)
    slots.give_back(BO)
    assert remembered(slots) == 0


def test_the_operator_can_raise_or_lift_all_but_the_limit_on_guesses():
    raised, lifted = Allowances(read_factor("2.5")), Allowances(read_factor("OFF"))
    raised.tables.spend(ANN, 150)
    assert "150 an hour" in str(refusal(raised.tables.spend, ANN))
    for _ in range(1_000):
        lifted.tables.spend(ANN)
    assert remembered(lifted.tables) == 0
    for _ in range(10):
        lifted.guesses.take_turn(ANN)
    assert "10 an hour" in str(refusal(lifted.guesses.take_turn, ANN))


@pytest.mark.parametrize("setting", ["0", "-1", "nan", "inf", "many", ""])
def test_a_senseless_factor_is_refused(setting):
    with pytest.raises(BadOptions, match="such as 5, or `off`"):
        read_factor(setting)


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "origin"),
    [
        ("192.0.2.1", ["198.51.100.1"], "192.0.2.1"),
        ("127.0.0.1", [], "127.0.0.1"),
        ("127.0.0.1", ["198.51.100.1, 192.0.2.1"], "192.0.2.1"),
        ("127.0.0.1", ["198.51.100.1", "192.0.2.1, 10.1.2.3"], "192.0.2.1"),
        ("127.0.0.1", ["198.51.100.1, nonsense"], "127.0.0.1"),
        ("::ffff:127.0.0.1", ["192.0.2.1:4321"], "192.0.2.1"),
        ("::ffff:192.0.2.1", [], "192.0.2.1"),
        ("2001:db8:0:1ff:1:2:3:4", [], "2001:db8:0:100::/56"),
        ("127.0.0.1", ["[2001:db8:0:101::9]:4321"], "2001:db8:0:100::/56"),
        ("fe80::1%eth0", [], "fe80::/56"),
    ],
)
def test_whose_address_counts(peer, forwarded_for, origin):
    assert Proxies("127.0.0.1, 10.0.0.0/8").origin(peer, forwarded_for) == origin
