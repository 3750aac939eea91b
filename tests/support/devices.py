"""A person's devices, as browsers without a screen."""

import re

import httpx
from websockets.sync.client import connect

from tests.support.server import Person


class Browser(Person):
    """It keeps a cookie, and sends its latest page's CSRF token."""

    def __init__(self, http, code=None, key=None, **headers):
        self.http, self.code, self.key, self.headers = http, code, key, headers
        self.load()

    def load(self, path="/"):
        page = self.request("GET", path)
        self.key = re.search("witchtable=([^;]+)", page.headers["set-cookie"])[1]
        self.headers["x-csrf-token"] = re.search(r'data-csrf="(\w+)"', page.text)[1]
        return page.text

    def request(self, method, path, **more):
        cookie = {"cookie": f"witchtable={self.key or ''}"}
        return self.http.request(method, path, headers=self.headers | cookie, **more)


def socket_of(person):
    url = httpx.URL(f"{person.http.base_url}").copy_with(scheme="ws")
    address = f"{str(url).rstrip('/')}/api/tables/{person.code}/live"
    return connect(address, additional_headers={"authorization": f"Bearer {person.key}"})


def link_of(person):
    return person.request("POST", "/api/devices/link").raise_for_status().json()


def recovery_code_of(person):
    return person.request("POST", "/api/devices/recovery-code").raise_for_status().json()["code"]


def use(person, code, path=""):
    return person.request("POST", f"/api/devices{path}", json={"code": code})


def paired(person, other=None):
    """Another device of this person's, at the same table."""
    other = other or Person(person.http, person.code)
    use(other, link_of(person)["code"]).raise_for_status()
    return other


def owner_of(server, http):
    owner = Browser(http)
    use(owner, server.owners_link()).raise_for_status()
    return owner


def devices_of(person):
    return person.request("GET", "/api/devices").raise_for_status().json()["devices"]


def id_of(person):
    return next(each["id"] for each in devices_of(person) if each["current"])


def remove(person, other):
    return person.request("DELETE", f"/api/devices/{id_of(other)}")


def tables_of(person):
    return {each["code"] for each in person.request("GET", "/api/tables").raise_for_status().json()}


def seats_of(person):
    return [each["seat"] for each in person.see()["seats"] if each["yours"]]
