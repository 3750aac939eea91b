"""Where alerts may go. Nothing here opens a connection: the transport is a mock."""

import asyncio
import json
from types import SimpleNamespace

import httpx
import pytest

from tests.support.loops import run_to_end
from tests.support.push import Mailbox, decoded
from witchtable.core.errors import BadOptions
from witchtable.hosts.server.alerts.courier import Courier, new_signing_key
from witchtable.hosts.server.alerts.messages import Alert, Delivery
from witchtable.hosts.server.alerts.push_services import PushServices
from witchtable.hosts.server.alerts.subscriptions import RETRY_SECONDS, Subscriptions
from witchtable.storage.alert_store import Subscription


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://fcm.googleapis.com:443/wp/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
    ],
)
def test_the_browsers_own_services_are_allowed(endpoint):
    assert PushServices().allow(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com.evil.invalid/a",
        "https://fcm.googleapis.com@evil.invalid/a",
        "https://fcm.googleapis.com\\@evil.invalid/a",
        "https://evil.invalid/fcm.googleapis.com/",
        "https://evil.invalid#.push.apple.com/",
        "https://evil.invalid?.push.apple.com/",
        "https://evilpush.apple.com/a",
        "https://web.push.apple.com/a\r\nHost: evil.invalid",
        "https://web.push.apple.com/a\n",
        "https://127.0.0.1/a",
        "https://[::1]/a",
        "file:///a",
    ],
)
def test_nothing_else_is(endpoint):
    assert not PushServices().allow(endpoint)


def test_the_operator_names_whole_origins():
    services = PushServices("Push.club.invalid, other.invalid:8443,http://127.0.0.1:9/")
    allowed = ["https://push.club.invalid/a", "https://other.invalid:8443/", "http://127.0.0.1:9/a"]
    refused = ["http://push.club.invalid/a", "https://other.invalid/", "http://127.0.0.1:90/a"]
    assert list(filter(services.allow, allowed + refused)) == allowed
    with pytest.raises(BadOptions, match="--push-hosts takes"):
        PushServices("*.invalid")


def test_a_public_server_gives_its_name_as_the_contact():
    assert PushServices("", "https://club.invalid:8443").contact == "https://club.invalid"
    assert PushServices("", "https://localhost").contact.startswith("mailto:")


def sent(services, answer):
    """What comes of one alert to push.club.invalid, and the addresses that were asked."""
    asked, given = [], Mailbox("https://push.club.invalid").subscription

    def handle(request):
        asked.append(request.url.host)
        if isinstance(answer, Exception):
            raise answer
        return httpx.Response(answer, headers={"location": "https://elsewhere.invalid/"})

    courier = Courier(new_signing_key(), services, httpx.MockTransport(handle))
    subscription = Subscription(given["endpoint"], **given["keys"])
    return run_to_end(courier.send(subscription, b"{}", "topic")), asked


def test_a_host_that_is_no_longer_named_is_not_asked():
    assert sent(PushServices(), 201) == (Delivery.DONE, [])


@pytest.mark.parametrize(
    ("delivery", "answers"),
    [
        (Delivery.DONE, [201, 301, 302, 307, 308, 400, 403, 413, httpx.ReadError("")]),
        (Delivery.DEAD, [404, 410]),
        (Delivery.LATER, [406, 429, 500, 503, httpx.ConnectError(""), httpx.ConnectTimeout("")]),
    ],
)
def test_each_answer_has_its_meaning_and_no_redirect_is_followed(delivery, answers):
    for answer in answers:
        assert sent(PushServices("push.club.invalid"), answer) == (delivery, ["push.club.invalid"])


HOUR = 3_600
NOON = 1_800_014_400  # on 15 January 2027


@pytest.fixture
def clock(monkeypatch):
    """It moves only when a test or a delivery's pause moves it."""
    clock = SimpleNamespace(now=NOON)

    async def sleep(seconds):
        clock.now += seconds

    timeless = SimpleNamespace(**vars(asyncio) | {"sleep": sleep})
    monkeypatch.setattr("witchtable.hosts.server.alerts.subscriptions.asyncio", timeless)
    stopped = SimpleNamespace(time=lambda: clock.now)
    monkeypatch.setattr("witchtable.hosts.server.alerts.courier.time", stopped)
    return clock


def subscription_at(host):
    given = Mailbox(f"https://{host}").subscription
    return Subscription(given["endpoint"], **given["keys"])


def courier_for(handle):
    services = PushServices("a.invalid, b.invalid")
    return Courier(new_signing_key(), services, httpx.MockTransport(handle))


def test_each_service_gets_one_token_for_hours_and_never_one_that_is_about_to_expire(clock):
    tokens = {"a.invalid": [], "b.invalid": []}

    def handle(request):
        token = request.headers["authorization"]
        claims = json.loads(decoded(token.split(".")[1]))
        assert claims["aud"] == f"https://{request.url.host}"
        assert HOUR < claims["exp"] - clock.now < 24 * HOUR
        tokens[request.url.host].append(token)
        return httpx.Response(201)

    courier = courier_for(handle)
    for _ in range(48):
        for host in tokens:
            run_to_end(courier.send(subscription_at(host), b"{}", "tag"))
        clock.now += HOUR / 2
    assert [len(set(each)) for each in tokens.values()] == [4, 4]


@pytest.mark.parametrize(
    ("retry_after", "seconds"),
    [
        ("7200", 2 * HOUR),
        ("Fri, 15 Jan 2027 13:00:00 GMT", HOUR),
        ("Fri Jan 15 13:00:00 2027", HOUR),
        ("9" * 400, 72 * HOUR),
        *(
            (each, RETRY_SECONDS[0])
            for each in ("1", "", "-5", "nan", "Fri, 15 Jan 1999 13:00 GMT")
        ),
    ],
)
def test_nothing_more_goes_to_a_browser_until_its_service_allows(clock, retry_after, seconds):
    tries = []

    def handle(_):
        tries.append(clock.now - NOON)
        return httpx.Response(201 if tries[1:] else 429, headers={"retry-after": retry_after})

    async def is_due():
        return True

    async def deliver():
        subscriptions = Subscriptions(None, None)
        subscriptions._courier = courier_for(handle)
        subscriptions.by_key["ann"] = subscription_at("a.invalid")
        await subscriptions._deliver("ann", Alert("", "", "tag"), is_due)

    run_to_end(deliver())
    assert tries == [0, seconds]


def test_the_wait_covers_that_browsers_other_tables_and_no_other_browser(clock):
    courier = courier_for(lambda _: httpx.Response(503, headers={"retry-after": "90"}))
    ann, bo = subscription_at("a.invalid"), subscription_at("a.invalid")
    run_to_end(courier.send(ann, b"{}", "one table"))
    clock.now += 30
    assert (courier.seconds_to_wait(ann), courier.seconds_to_wait(bo)) == (60, 0)
