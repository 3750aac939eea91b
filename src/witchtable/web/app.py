"""The application, put together."""

import contextlib
import logging
from collections.abc import AsyncIterator

from litestar import Litestar, Router
from litestar.datastructures import CacheControlHeader, State
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp

from witchtable.core.limits import LARGEST_BODY
from witchtable.tables.hosting.hall import Hall
from witchtable.tables.storage.store import Store
from witchtable.web import problems
from witchtable.web.api import API
from witchtable.web.drawing.art import STATIC
from witchtable.web.drawing.rendering import static_path
from witchtable.web.guards.admission import ask_before_forms, passphrase_page
from witchtable.web.guards.gate import Gate
from witchtable.web.guards.policy import Policy
from witchtable.web.guards.throttle import Throttle
from witchtable.web.guards.uploads import UploadQueue
from witchtable.web.live import SOCKETS
from witchtable.web.openapi import MovesAndEvents, openapi_config
from witchtable.web.pages import PAGES
from witchtable.web.review.desk import Desk
from witchtable.web.review.routes import REVIEW_API, review_page
from witchtable.web.shroud.api import STORY_API
from witchtable.web.site import Site

_A_YEAR = 365 * 24 * 60 * 60

_log = logging.getLogger(__name__)


def create_app(store: Store, site: Site, policy: Policy) -> ASGIApp:
    hall, desk = Hall(store), Desk(policy.allowances)
    for_good = CacheControlHeader(max_age=_A_YEAR, immutable=True)
    app = Litestar(
        [
            Router(
                "/",
                route_handlers=(*PAGES, passphrase_page, review_page),
                before_request=ask_before_forms,
                include_in_schema=False,
            ),
            Router("/api", route_handlers=(*API, *STORY_API, *REVIEW_API)),
            *SOCKETS,
            create_static_files_router(static_path(), [STATIC], cache_control=for_good),
        ],
        lifespan=[lambda _: _running(hall), lambda _: desk.running()],
        state=State(
            {
                "hall": hall,
                "site": site,
                "policy": policy,
                "uploads": UploadQueue(),
                "reviews": desk,
            }
        ),
        exception_handlers={Exception: problems.respond},
        request_max_body_size=LARGEST_BODY,
        logging_config=None,
        openapi_config=openapi_config(site),
        plugins=[MovesAndEvents()],
    )
    return Gate(Throttle(app, site, policy), site)


@contextlib.asynccontextmanager
async def _running(hall: Hall) -> AsyncIterator[None]:
    try:
        async with hall.running():
            yield
    except Exception:
        _log.exception("The tables could not be started or stopped.")  # uvicorn's account is hidden
        raise
