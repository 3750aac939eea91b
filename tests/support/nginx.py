"""A real nginx on loopback, with the configuration that the hosting page prints."""

import contextlib
import re
import shutil
import ssl
import subprocess
from types import SimpleNamespace

import trustme

from tests.support.programs import give_up
from tests.support.server import ROOT, RunningServer, free_port, until


def printed(language):
    page = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


def changed(text, changes):
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, str(new))
    return text


def program(name):
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return path
    return give_up(f"It needs {name}.")


@contextlib.contextmanager
def behind_nginx(folder, *flags, named=False, **settings):
    """`named` gives it a name that is not loopback's, which only the tests' Chromium can find."""
    nginx, port, authority = program("nginx"), free_port(), trustme.CA()
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "pem")
    authority.configure_trust(trust := ssl.create_default_context())
    url = f"https://club.test:{port}/witches" if named else f"https://localhost:{port}/witches"
    flags += ("--trusted-proxies", re.search(r"TRUSTED_PROXIES=(.*)", printed("ini"))[1])
    with RunningServer(
        folder / "proxied.db", "--public-url", url, *flags, port=free_port(), **settings
    ) as server:
        site = changed(
            printed("nginx"),
            {
                "listen 443": f"listen 127.0.0.1:{port}",
                "server_name example.org": "server_name localhost",
                "/etc/ssl/example.org.pem": folder / "pem",
                "/etc/ssl/private/example.org.key": folder / "pem",
                "127.0.0.1:8000": f"127.0.0.1:{server.port}",
            },
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        spools = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
            f"http {{ access_log {folder}/access.log; {spools}\n{site} }}"
        )
        command = [nginx, "-p", folder, "-c", folder / "nginx.conf", "-e", folder / "error.log"]
        with subprocess.Popen(command) as process:
            try:
                until(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
                assert process.poll() is None, (folder / "error.log").read_text()
                yield SimpleNamespace(url=url, port=port, trust=trust, server=server)
            finally:
                process.terminate()
