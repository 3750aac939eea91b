"""A device's Python, with its transport and its job worker's code, but without a browser."""

import asyncio
import contextlib

import httpx

from tests.support.in_place import MemoryStore
from tests.support.loops import own_loop
from witchtable.hosts.device import jobs
from witchtable.hosts.device.app import Device
from witchtable.tables.keys import new_key
from witchtable.web.drawing.rendering import templates
from witchtable.web.site import Site

ROOT = "http://localhost"


class DeviceClient(httpx.Client):
    """One visitor. The device works only while someone is waiting for it."""

    def __init__(self, device, transport, run, root):
        super().__init__(transport=httpx.MockTransport(self._answer), base_url=root)
        self.device, self.run, self.root, self._way_in = device, run, root, transport

    @property
    def routes(self):
        return self.run(self.device.routes.build_all())

    def _answer(self, request):
        url, headers = str(request.url), dict(request.headers)
        asking = self._way_in.request(request.method, url, headers, request.read())
        status, named, body = self.run(asking)
        return httpx.Response(status, headers=named, content=body)

    def guest(self, room, key=None):
        transport = self.device.transport_for_guest(room, key or new_key())
        return DeviceClient(self.device, transport, self.run, self.root)

    def socket(self, path):
        return Socket(self._way_in, self.root + path, self.run)


class Socket:
    def __init__(self, transport, url, run):
        self._run, self._said, self._heard = run, asyncio.Queue(), asyncio.Queue()
        self._said.put_nowait({"type": "websocket.connect"})

        async def connect():
            return asyncio.create_task(transport.socket(url, self._said.get, self._heard.put))

        self._task = run(connect())

    def send(self, text):
        self._said.put_nowait({"type": "websocket.receive", "text": text})

    def recv(self):
        """The next text or, once it is closed, the code."""
        message = self._run(asyncio.wait_for(self._heard.get(), 60))
        if message["type"] == "websocket.accept":
            return self.recv()
        return message.get("text") or message["code"]

    def close(self):
        self._said.put_nowait({"type": "websocket.disconnect", "code": 1000})
        self._run(asyncio.wait_for(self._task, 60))


@contextlib.contextmanager
def device_client(store=None, root=ROOT, key=None):
    """The device's own player. Its `jobs` went to the second worker, and are as they were sent."""
    sent, site = [], Site(public_url=root, on_device=True)

    async def send(job, *_):
        sent.append(job)
        return jobs.work(job)

    async def run_until_stopped():
        async with device._running:
            await device.start()
            started.set()
            await stopped.wait()

    async def start():
        running = asyncio.create_task(run_until_stopped())
        await started.wait()
        return running

    async def stop():
        stopped.set()
        await running

    background = jobs.SecondWorker(send, warm_up=lambda: None)
    device = Device(store or MemoryStore(), background, site, key or new_key())
    templates(site).bytecode_cache = None  # only a built site has that folder
    started, stopped = asyncio.Event(), asyncio.Event()
    with own_loop() as run, DeviceClient(device, device.transport, run, root) as client:
        running = run(start())
        client.jobs = sent
        try:
            yield client
        finally:
            run(stop())
