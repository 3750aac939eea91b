"""The application, put together. It runs wherever there is a table service for it."""

from itertools import chain
from typing import Any

from litestar import Litestar, Router
from litestar.datastructures import CacheControlHeader, State
from litestar.static_files import create_static_files_router

from witchtable.core.catalogue import GAMES
from witchtable.core.limits import LARGEST_BODY
from witchtable.tables.service import TableService
from witchtable.web import problems
from witchtable.web.access.settings import Access
from witchtable.web.admission import ask_before_forms, passphrase_page
from witchtable.web.api import API
from witchtable.web.backup import BACKUP
from witchtable.web.drawing.rendering import static_folders, static_path
from witchtable.web.games import DEPENDENCIES, Routes, routes_of
from witchtable.web.live import SOCKETS
from witchtable.web.pages import PAGES
from witchtable.web.profiles import merge_profile
from witchtable.web.site import Site
from witchtable.web.uploads import UploadQueue

_FOR_GOOD = CacheControlHeader(max_age=365 * 24 * 60 * 60, immutable=True)

SHARED_ROUTES = Routes(
    api=(*API, *BACKUP, merge_profile), pages=(*PAGES, passphrase_page), sockets=SOCKETS
)


def create_app(service: TableService, site: Site, access: Access, *more: Routes) -> Litestar:
    """The whole app. `more` are the routes that only this way of running it has."""
    from witchtable.web import openapi  # which a device does without

    parts = [SHARED_ROUTES, *map(routes_of, GAMES), *more]
    routes = Routes(*(tuple(chain(*kind)) for kind in zip(*parts, strict=True)))
    files = (
        create_static_files_router(
            static_path() + path, [folder], name=f"static{path}", cache_control=_FOR_GOOD
        )
        for path, folder in static_folders().items()
    )
    return bare_app(
        service,
        site,
        access,
        route_handlers=[*routers_for(routes), *files],
        lifespan=[lambda _: service.running(), *routes.lifespan],
        openapi_config=openapi.openapi_config(site),
        plugins=[openapi.GamesTypes()],
    )


def bare_app(service: TableService, site: Site, access: Access, **more: Any) -> Litestar:
    """An app with no routes, unless they are among `more` of Litestar's arguments."""
    uploads = UploadQueue(service.background)
    return Litestar(
        state=State({"service": service, "site": site, "access": access, "uploads": uploads}),
        exception_handlers={Exception: problems.respond},
        request_max_body_size=LARGEST_BODY,
        logging_config=None,
        **more,
    )


def routers_for(routes: Routes) -> list[Any]:
    pages = Router(
        "/", route_handlers=routes.pages, before_request=ask_before_forms, include_in_schema=False
    )
    api = Router("/api", route_handlers=routes.api, dependencies=DEPENDENCIES)
    return [pages, api, *routes.sockets]
