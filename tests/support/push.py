"""A push service on loopback. It follows RFCs 8291 and 8292 without the product's libraries."""

import base64
import json
import re
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.server import RunningServer

HANG = "hang"


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Mailbox:
    """One browser's subscription. It gives its `answers` in turn, and then accepts everything."""

    def __init__(self, origin, server_key=None, answers=()):
        self.origin, self.server_key, self.answers = origin, server_key, list(answers)
        self.path, self.tries, self.messages = f"/{secrets.token_hex(8)}", [], []
        self.topics = []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encoded(self._point), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": origin + self.path, "keys": keys}

    def receive(self, headers, body):
        self._check_signature(headers["authorization"])
        assert (headers["content-encoding"], int(headers["ttl"]) > 0) == ("aes128gcm", True)
        assert re.fullmatch(r"[\w-]{1,32}", headers["topic"])
        message, answer = self._decrypted(body), self.answers.pop(0) if self.answers else 201
        if answer == 201:
            self.messages.append(message)
        self.topics.append(headers["topic"])
        self.tries.append(str(headers))
        return answer

    def _check_signature(self, authorization):
        signed, signature, key = re.fullmatch(
            r"vapid t=(.+)\.(.+), ?k=(.+)", authorization
        ).groups()
        assert key == self.server_key
        halves = decoded(signature)[:32], decoded(signature)[32:]
        der = encode_dss_signature(*map(int.from_bytes, halves))
        public_key(decoded(key)).verify(der, signed.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(decoded(part)) for part in signed.split("."))
        assert (header["alg"], claims["aud"]) == ("ES256", self.origin)
        assert 0 < claims["exp"] - time.time() <= 24 * 60 * 60
        assert claims["sub"].startswith(("mailto:", "https://"))

    def _decrypted(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), public_key(sender))
        info = b"WebPush: info\0" + self._point + sender
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        plain = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert plain[-1] == 2
        return json.loads(plain[:-1])


class PushService:
    def __init__(self):
        self.faults, self._mailboxes, self._closing = [], {}, threading.Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["content-length"]))
                try:
                    answer = service._mailboxes[self.path].receive(self.headers, body)
                except Exception as fault:
                    service.faults.append((self.path, repr(fault)))
                    answer = 400
                if answer == HANG:
                    service._closing.wait()
                    return
                self.send_response(answer)
                self.send_header("location", f"{service.origin}/nobodys")
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        assert self.faults == []

    def server_for(self, database, *flags):
        """One that may send here."""
        return RunningServer(database, "--push-hosts", self.origin, *flags, module="hasty")

    def mailbox(self, server_key, *answers):
        box = Mailbox(self.origin, server_key, answers)
        self._mailboxes[box.path] = box
        return box

    def subscribe(self, person, *answers):
        box = self.mailbox(person.request("GET", "/api/alerts").json()["key"], *answers)
        person.request("POST", "/api/alerts", json=box.subscription).raise_for_status()
        return box
