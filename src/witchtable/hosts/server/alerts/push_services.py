"""Where alerts may be sent. A visitor gives the address, so it could be any at all."""

import re

from witchtable.core.errors import BadOptions
from witchtable.core.shapes import quoted
from witchtable.web.site import hostname, is_loopback

# Narrower than any URL parser, so that none can find another host in it.
_ORIGIN = r"https?://[a-z0-9][a-z0-9.-]{0,252}(?::[0-9]{1,5})?"
_ENDPOINT = re.compile(rf"({_ORIGIN})/[!-~]*")
_BROWSERS_OWN = re.compile(
    r"""https://(
        fcm\.googleapis\.com | jmt17\.google\.com  # Chrome, and most that are built on Chromium
        | updates\.push\.services\.mozilla\.com
        | ([a-z0-9-]+\.)+(push\.apple|notify\.windows)\.com
    )""",
    re.VERBOSE,
)
_NO_CONTACT = "mailto:witchtable@example.com"  # one is required, and not at localhost


class PushServices:
    def __init__(self, named: str = "", public_origin: str | None = None) -> None:
        """`named` is the operator's list of other hosts, with commas between."""
        self._named = {_origin_named(each) for each in named.replace(",", " ").split()}
        scheme, _, host = (public_origin or "").partition("://")
        is_public = scheme == "https" and not is_loopback(host)
        self.contact = f"https://{hostname(host)}" if is_public else _NO_CONTACT
        """What they are told of who is sending."""

    def allow(self, endpoint: str) -> bool:
        origin = origin_of(endpoint)
        return origin in self._named or bool(_BROWSERS_OWN.fullmatch(origin))


def origin_of(endpoint: str) -> str:
    """It is empty for anything but a plain address."""
    found = _ENDPOINT.fullmatch(endpoint)
    return _without_usual_port(found[1]) if found else ""


def _origin_named(host: str) -> str:
    origin = (host if "://" in host else f"https://{host}").lower().rstrip("/")
    if not re.fullmatch(_ORIGIN, origin):
        raise BadOptions(
            f"--push-hosts takes names such as push.example.org:8443, not {quoted(host)}."
        )
    return _without_usual_port(origin)


def _without_usual_port(origin: str) -> str:
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")
