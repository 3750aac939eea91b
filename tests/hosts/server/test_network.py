from types import SimpleNamespace

import pytest

from tests.support.loops import run_to_end
from witchtable.hosts.server import network
from witchtable.hosts.server import run as run_module
from witchtable.hosts.server.inviting.local_network import LocalNetwork
from witchtable.tables.errors import NotAllowed
from witchtable.web.site import Site


def adapters(*ips):
    return lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])]


def test_the_home_network_is_preferred_to_containers(monkeypatch):
    monkeypatch.setattr("ifaddr.get_adapters", adapters("127.0.0.1", "172.17.0.1", "192.168.1.5"))
    assert network.network_url("0.0.0.0", 80) == "http://192.168.1.5:80"
    monkeypatch.setattr("ifaddr.get_adapters", adapters("127.0.0.1", ("::1", 0, 0)))
    assert network.network_url("0.0.0.0", 80) is None


def test_the_button_never_opens_an_address_that_the_internet_can_reach(monkeypatch):
    monkeypatch.setattr("ifaddr.get_adapters", adapters("11.0.0.1", "172.16.0.4"))
    assert network.private_address() == "172.16.0.4"
    monkeypatch.setattr("ifaddr.get_adapters", adapters("11.0.0.1", "100.64.0.1", "169.254.0.1"))
    monkeypatch.setattr(network, "listen", lambda *_: pytest.fail("It listened."))
    with pytest.raises(NotAllowed, match="no private network"):
        run_to_end(LocalNetwork(None).opened(Site(), 8000))


def test_friends_get_the_network_address_even_from_a_host_on_localhost():
    site = Site(loopback_only=False, network_url="http://192.168.1.5:80")
    assert site.share_url("127.0.0.1:80") == "http://192.168.1.5:80"
    assert site.share_url("attic.local:80") == "http://attic.local:80"


def test_serving_the_room_prints_its_address_and_a_qr_code(run, monkeypatch):
    listen = network.listen
    monkeypatch.setattr(network, "listen", lambda _, port: listen("127.0.0.1", port))
    monkeypatch.setattr("ifaddr.get_adapters", adapters("192.168.1.5"))
    monkeypatch.setattr(run_module.Server, "run", lambda self, _: self._ready())
    printed = run("serve", "--host", "0.0.0.0", "--port", 0, "--no-browser").out
    assert "Phones on this network can join at http://192.168.1.5:" in printed
    assert sum("█" in line for line in printed.splitlines()) > 10
