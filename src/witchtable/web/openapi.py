"""The OpenAPI description of the JSON API."""

import operator
from functools import reduce
from importlib import metadata
from typing import Any

from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, OpenAPIType, Schema, SecurityScheme, Server
from litestar.plugins import OpenAPISchemaPlugin
from litestar.typing import FieldDefinition

from witchtable.core.catalogue import GAMES
from witchtable.core.rules import Entry, Event
from witchtable.tables.policy import policy_for
from witchtable.tables.snapshot import GameInfo, GameView
from witchtable.web.site import Site

_REFUSALS = {
    400: "Malformed.",
    401: "Opening a table here needs a permit.",
    403: "Not yours to do or see.",
    404: "No such table.",
    409: "Stale: the table has moved on.",
    410: "The stored game no longer replays.",
    413: "Too large.",
    422: "Against the rules, or the table is full.",
    429: "Past one of your limits. If waiting will help, Retry-After says how long.",
    503: "It could not be saved, or the server is busy, so it was not done.",
}
_OPEN_ENDED = {
    Entry: ("do", "A move, written as in a record."),
    Event: ("event", "Something that happened. A card that you did not see is null."),
}
_IN_POLICIES = {GameView: "view_type", GameInfo: "info_type"}


class WithRefusals(JsonRenderPlugin):
    """Any operation may be refused in the same ways, so no route lists them."""

    def render(self, request: Any, openapi_schema: dict[str, Any]) -> bytes:
        content = {"application/json": {"schema": _with_text("error").to_schema()}}
        refusals = {
            str(at): {"description": it, "content": content} for at, it in _REFUSALS.items()
        }
        for path in openapi_schema["paths"].values():
            for operation in path.values():
                operation["responses"] |= refusals
        return super().render(request, openapi_schema)


class GamesTypes(OpenAPISchemaPlugin):
    """Shared code names no game, so what differs between the games is filled in here."""

    @staticmethod
    def is_plugin_supported_type(value: Any) -> bool:
        return any(value is each for each in (*_OPEN_ENDED, *_IN_POLICIES))

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> Any:
        if (shared := field_definition.annotation) in _OPEN_ENDED:
            return _with_text(*_OPEN_ENDED[shared])
        kinds = (getattr(policy_for(game), _IN_POLICIES[shared]) for game in GAMES)
        union = reduce(operator.or_, filter(None, kinds))
        return schema_creator.for_field_definition(FieldDefinition.from_annotation(union))


def _with_text(key: str, description: str | None = None) -> Schema:
    return Schema(
        type=OpenAPIType.OBJECT,
        description=description,
        properties={key: Schema(type=OpenAPIType.STRING)},
        required=[key],
    )


def openapi_config(site: Site) -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Witchtable",
        version=metadata.version("witchtable"),
        description="Open, play and review games. docs/api.md has an example bot.",
        path="/api",
        servers=[Server(site.base or "/")],
        render_plugins=[WithRefusals()],  # the others load scripts from other hosts
        use_handler_docstrings=True,
        components=Components(security_schemes={"key": SecurityScheme("http", scheme="bearer")}),
        security=[{"key": []}],
    )
