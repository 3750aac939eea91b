"""Opening the owner's browser at a link that the computer's other users must not learn.

On Linux they can read every command line. A private file that redirects would hide the link, but a
browser from Snap or Flatpak cannot read one. So the browser is sent to a port that redirects.
"""

import os
import socket
import sys
import threading
import time
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer

from witchtable.core.limits import PAIRING_MINUTES

_SOCKETS = Path("/proc/net/tcp")
_CONNECTED, _LISTENING = "01", "0A"
_ROOT = 0  # who can read the database anyway, and relays a Windows browser into WSL

Address = tuple[str, int]


def open_browser(link: str, home: str) -> None:
    """Blocks until the browser has the link, or that has run out. Other users are sent `home`."""
    told = threading.Event()

    class Redirect(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            user = _user_of(self.client_address, address, _CONNECTED)
            is_ours = user in (os.getuid(), _ROOT)
            self.send_response(HTTPStatus.SEE_OTHER)
            self.send_header("Location", link if is_ours else home)
            self.end_headers()
            if is_ours:
                told.set()

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingTCPServer(("127.0.0.1", 0), Redirect) as door:
        door.daemon_threads, door.timeout = True, 1
        address = door.socket.getsockname()
        if _user_of(address, ("0.0.0.0", 0), _LISTENING) is None:  # not Linux
            webbrowser.open(link)
            return
        url, until = f"http://127.0.0.1:{address[1]}/", time.monotonic() + PAIRING_MINUTES * 60
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while not told.is_set() and time.monotonic() < until:
            door.handle_request()


def _user_of(near: Address, far: Address, state: str) -> int | None:
    """The id of the user whose socket this is, if the system lists it."""
    wanted = [_as_listed(near), _as_listed(far), state]
    try:
        rows = map(str.split, _SOCKETS.read_text("ascii").splitlines())
    except OSError:
        return None
    return next((int(row[7]) for row in rows if row[1:4] == wanted), None)


def _as_listed(address: Address) -> str:
    host, port = address
    return f"{int.from_bytes(socket.inet_aton(host), sys.byteorder):08X}:{port:04X}"
