"""Handing one message to a push service: encrypted by RFC 8291, and signed by RFC 8292.

py-vapid and http-ece are the two halves of pywebpush, whose own sending follows redirects.
"""

import asyncio
import email.utils
import hmac
import logging
import time
from datetime import UTC

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urldecode, b64urlencode

from witchtable.core.errors import BadOptions
from witchtable.hosts.server.alerts.messages import Delivery
from witchtable.hosts.server.alerts.push_services import PushServices, origin_of
from witchtable.storage.alert_store import Subscription

PATIENCE_SECONDS = 10
_SIGNED_FOR_SECONDS = 12 * 60 * 60  # services refuse more than a day, by their own clocks
_REUSED_FOR_SECONDS = _SIGNED_FOR_SECONDS // 2  # Apple asks for at most one new token an hour
_KEPT_FOR_SECONDS = 3 * 24 * 60 * 60  # for a phone that is switched off
_AUTH_BYTES = 16
_LONGEST_TOPIC = 32
_TOO_FAST = (406, 429)  # Microsoft's service answers with the first

_log = logging.getLogger(__name__)


def new_signing_key() -> str:
    pem: bytes = Vapid(ec.generate_private_key(ec.SECP256R1())).private_pem()
    return pem.decode()


class Courier:
    def __init__(
        self,
        pem: str,
        services: PushServices,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._signer = Vapid(Vapid.from_pem(pem.encode()).private_key, {"no-strict": True})
        self._services = services
        self._tokens: dict[str, tuple[float, dict[str, str]]] = {}
        """For each service, when its token was signed, and the header that carries it."""
        self._held_until: dict[str, float] = {}
        """By endpoint, as each service's Retry-After has asked."""
        point = self._signer.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key: str = b64urlencode(point)
        # A bare transport follows no redirect, keeps no cookie, and takes no proxy from the
        # environment. Without a limit, a service that hangs cannot keep the others waiting.
        self._transport = transport or httpx.AsyncHTTPTransport(limits=httpx.Limits())

    async def close(self) -> None:
        await self._transport.aclose()

    def check_keys(self, subscription: Subscription) -> None:
        try:
            _encrypted(b"trial", subscription)
            is_sound = len(b64urldecode(subscription.auth.encode())) == _AUTH_BYTES
        except ValueError:
            is_sound = False
        if not is_sound:
            raise BadOptions("Those are not the keys of a push subscription.")

    def seconds_to_wait(self, subscription: Subscription) -> float:
        """Before anything more may be sent there."""
        return max(0, self._held_until.get(subscription.endpoint, 0) - time.time())

    async def send(self, subscription: Subscription, message: bytes, tag: str) -> Delivery:
        """It takes the place of any undelivered message with the same tag."""
        if not self._services.allow(subscription.endpoint):  # the operator's list may have changed
            return Delivery.DONE
        origin = origin_of(subscription.endpoint)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                request = self._request(subscription, message, tag)
                response = await self._transport.handle_async_request(request)
                await response.aclose()  # unread, since it could be of any size
        except (httpx.ConnectError, httpx.ConnectTimeout):
            _log.warning("The push service at %s cannot be reached.", origin)
            return Delivery.LATER
        except (httpx.HTTPError, TimeoutError):
            _log.warning("The push service at %s did not answer.", origin)
            return Delivery.DONE
        if (status := response.status_code) in (404, 410):
            return Delivery.DEAD
        if not response.is_success:
            _log.warning("The push service at %s answered an alert with %d.", origin, status)
        if status not in _TOO_FAST and not response.is_server_error:
            return Delivery.DONE
        self._hold(subscription, _seconds_asked(response.headers.get("retry-after", "")))
        return Delivery.LATER

    def _hold(self, subscription: Subscription, seconds: float) -> None:
        now = time.time()
        self._held_until = {each: until for each, until in self._held_until.items() if until > now}
        seconds = max(min(seconds, _KEPT_FOR_SECONDS), self.seconds_to_wait(subscription))
        self._held_until[subscription.endpoint] = now + seconds

    def _authorization(self, origin: str) -> dict[str, str]:
        now = time.time()
        self._tokens = {
            each: token
            for each, token in self._tokens.items()
            if 0 <= now - token[0] < _REUSED_FOR_SECONDS
        }
        if origin not in self._tokens:
            expires = int(now) + _SIGNED_FOR_SECONDS
            claims = {"aud": origin, "sub": self._services.contact, "exp": expires}
            self._tokens[origin] = now, self._signer.sign(claims)
        return self._tokens[origin][1]

    def _request(self, subscription: Subscription, message: bytes, tag: str) -> httpx.Request:
        headers = self._authorization(origin_of(subscription.endpoint)) | {
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(_KEPT_FOR_SECONDS),
            "Topic": _topic(subscription, tag),
            "Urgency": "high",  # or a sleeping phone is not told until it wakes
        }
        body = _encrypted(message, subscription)
        timeouts = {"timeout": {"connect": PATIENCE_SECONDS / 2}}  # then nothing was sent
        return httpx.Request(
            "POST", subscription.endpoint, headers=headers, content=body, extensions=timeouts
        )


def _topic(subscription: Subscription, tag: str) -> str:
    """The service reads it, so it is keyed by a secret that only this one browser has."""
    return hmac.new(subscription.auth.encode(), tag.encode(), "sha256").hexdigest()[:_LONGEST_TOPIC]


def _seconds_asked(retry_after: str) -> float:
    """It is a number of seconds or a date (RFC 9110, 10.2.3). Anything else asks for nothing."""
    if retry_after.isascii() and retry_after.isdigit():
        return float(retry_after)
    try:
        date = email.utils.parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time()


def _encrypted(message: bytes, subscription: Subscription) -> bytes:
    body: bytes = http_ece.encrypt(
        message,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=b64urldecode(subscription.p256dh.encode()),
        auth_secret=b64urldecode(subscription.auth.encode()),
    )
    return body
