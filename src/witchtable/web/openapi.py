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

_OPEN_ENDED = {
    Entry: ("do", "A move, written as in a record."),
    Event: ("event", "Something that happened. A card that you did not see is null."),
}


class MovesAndEvents(OpenAPISchemaPlugin):
    """Each game has its own kinds of these, so only the key that names the kind is described."""

    @staticmethod
    def is_plugin_supported_type(value: Any) -> bool:
        return value is Entry or value is Event

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> Schema:
        key, description = _OPEN_ENDED[field_definition.annotation]
        return Schema(
            type=OpenAPIType.OBJECT,
            description=description,
            properties={key: Schema(type=OpenAPIType.STRING)},
            required=[key],
        )


class GamesTypes(OpenAPISchemaPlugin):
    """A snapshot names no game, so each game's view and info are filled in here."""

    @staticmethod
    def is_plugin_supported_type(value: Any) -> bool:
        return value is GameView or value is GameInfo

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> Any:
        is_view, policies = field_definition.annotation is GameView, map(policy_for, GAMES)
        kinds = (policy.view_type if is_view else policy.info_type for policy in policies)
        union = reduce(operator.or_, filter(None, kinds))
        return schema_creator.for_field_definition(FieldDefinition.from_annotation(union))


def openapi_config(site: Site) -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Witchtable",
        version=metadata.version("witchtable"),
        description="Open, play and review games. docs/api.md has an example bot.",
        path="/api",
        servers=[Server(site.base or "/")],
        render_plugins=[JsonRenderPlugin()],  # the others load scripts from other hosts
        use_handler_docstrings=True,
        components=Components(security_schemes={"key": SecurityScheme("http", scheme="bearer")}),
        security=[{"key": []}],
    )
