"""The application, put together."""

from litestar import Litestar, Router
from litestar.datastructures import CacheControlHeader, State
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp

from witchtable.core.files import MEGABYTE
from witchtable.tables.hall import Hall
from witchtable.tables.store import Store
from witchtable.web import problems
from witchtable.web.api import API
from witchtable.web.art import STATIC
from witchtable.web.gate import Gate
from witchtable.web.live import SOCKETS
from witchtable.web.openapi import MovesAndEvents, openapi_config
from witchtable.web.pages import PAGES
from witchtable.web.rendering import static_path
from witchtable.web.shroud.api import STORY_API
from witchtable.web.site import Site

_A_YEAR = 365 * 24 * 60 * 60


def create_app(store: Store, site: Site) -> ASGIApp:
    hall = Hall(store)
    for_good = CacheControlHeader(max_age=_A_YEAR, immutable=True)
    app = Litestar(
        [
            Router("/", route_handlers=PAGES, include_in_schema=False),
            Router("/api", route_handlers=(*API, *STORY_API)),
            *SOCKETS,
            create_static_files_router(static_path(), [STATIC], cache_control=for_good),
        ],
        lifespan=[lambda _: hall.running()],
        state=State({"hall": hall, "site": site}),
        exception_handlers={Exception: problems.respond},
        request_max_body_size=MEGABYTE,
        logging_config=None,
        openapi_config=openapi_config(site),
        plugins=[MovesAndEvents()],
    )
    return Gate(app, site)
