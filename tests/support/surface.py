"""All that other people's programs may rely on, as lines of text. No private name is in them."""

import inspect
from collections import defaultdict
from typing import Literal, get_args, get_origin

import typer.main
from msgspec import inspect as shapes

import witchtable
from witchtable import cli
from witchtable.core.catalogue import GAMES
from witchtable.core.game import Sight
from witchtable.core.rules import Event, Prompt
from witchtable.games.covens.advice.review import Review
from witchtable.games.covens.bots.simulation import Report
from witchtable.games.shroud.simulation import Firing


def library():
    for name in witchtable.__all__:
        value = getattr(witchtable, name)
        if value is witchtable.Game:
            members = (each for each in inspect.getmembers(value) if each[0][0] != "_")
            yield from (f"Game.{member}{signature(it)}" for member, it in members)
        elif inspect.isclass(value):
            yield f"class {name}({value.__base__.__name__})"
        else:
            yield f"{name}{signature(value)}"


def signature(function):
    """Without annotations, which name private modules. A property has none at all."""
    if not callable(function):
        return ""
    bare = [
        each.replace(annotation=each.empty, default=_plain(each.default))
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def values():
    """What the library, records and `--json` give and take."""
    yield f"sight: {', '.join(Sight.__struct_fields__)}"
    yield from _fields("prompt", shapes.type_info(Prompt))
    events = _by_package(_descendants(Event))
    for name, rules in GAMES.items():
        game = witchtable.new_game(name)
        yield f"{name} defaults: {game.options}"
        yield f"{name} summary: {', '.join(game.summary())}"
        yield from _fields(f"{name} view", shapes.type_info(type(game.view(0))))
        yield from _tagged(f"{name} move", rules.entry_types)
        yield from _tagged(f"{name} event", events[name])
    yield from _tagged("event", events["core"])
    printed = {"simulate covens": Report, "simulate shroud": Firing, "review": Review}
    for command, kind in printed.items():
        yield from _fields(f"{command} --json", shapes.type_info(kind))


def commands(command=None, path="witchtable"):
    command = command or typer.main.get_command(cli.app)
    yield path
    for each in command.params:
        is_flag, kind = each.param_type_name == "option", each.type_descriptor.annotation
        facts = (
            each.required and "required",
            (each.multiple or each.nargs == -1) and "repeatable",
            each.envvar and f"${each.envvar}",
            each.default and f"default {each.default}",
            get_origin(kind) is Literal and f"one of {'|'.join(get_args(kind))}",
            each.max and f"{each.min} to {each.max}",
        )
        name = " ".join([*each.opts, *each.secondary_opts]) if is_flag else f"<{each.name}>"
        yield f"  {', '.join([name, *filter(None, facts)])}"
    for name, inner in sorted(getattr(command, "commands", {}).items()):
        yield from commands(inner, f"{path} {name}")


def api(described):
    """From the server's own OpenAPI description."""
    schemas = described["components"]["schemas"]
    for path, operations in sorted(described["paths"].items()):
        for method, operation in sorted(operations.items()):
            query = [
                each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"
            ]
            status, answer = min(operation["responses"].items())
            yield f"{method.upper()} {path}{'?' * bool(query)}{'&'.join(query)} -> {status}"
            for label, part in (("takes", operation.get("requestBody", {})), ("gives", answer)):
                for content in part.get("content", {}).values():
                    yield from _keys(f"  {label}", content["schema"], schemas, label == "takes")


def _keys(path, schema, schemas, is_input):
    """An input's optional keys end in `?`. Views are left to `values`."""
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    keys = schema.get("properties", {})
    if tag := keys.get("do", {}).get("const"):
        path, keys = f"{path} {tag}", {key: it for key, it in keys.items() if key != "do"}
    if keys or tag:
        optional = keys.keys() - set(schema.get("required", ())) if is_input else ()
        yield f"{path}: {', '.join(key + '?' * (key in optional) for key in keys)}".rstrip()
    for key, inner in keys.items():
        if key != "view":
            yield from _keys(f"{path}.{key}", inner, schemas, is_input)
    choices = sorted(schema.get("oneOf", ()), key=lambda each: _rank(each, schemas))
    held = (schema.get("items"), schema.get("additionalProperties"), *choices)
    for inner in held:
        if isinstance(inner, dict):
            yield from _keys(path, inner, schemas, is_input)


def _rank(schema, schemas):
    """The order of a union means nothing, so its actions are listed as they were first."""
    keys = schemas.get(schema.get("$ref", "").rpartition("/")[2], {}).get("properties", {})
    return {"move": 0, "look": 1}.get(keys.get("do", {}).get("const"), 2)


def _tagged(label, kinds):
    for kind in sorted(kinds, key=lambda kind: kind.__struct_config__.tag):
        yield f"{label} {kind.__struct_config__.tag}: {', '.join(kind.__struct_fields__)}".rstrip()


def _fields(path, shape):
    if isinstance(shape, shapes.StructType):
        yield f"{path}: {', '.join(field.encode_name for field in shape.fields)}"
        for field in shape.fields:
            yield from _fields(f"{path}.{field.encode_name}", field.type)
        return
    held = (getattr(shape, name, None) for name in ("type", "item_type", "value_type"))
    for inner in (*getattr(shape, "types", ()), *filter(None, held)):
        yield from _fields(path, inner)


def _descendants(kind):
    for child in kind.__subclasses__():
        yield from (child, *_descendants(child))


def _by_package(kinds):
    found = defaultdict(list)
    for kind in kinds:
        if kind.__module__.startswith("witchtable.") and not kind.__subclasses__():
            found[kind.__module__.split(".")[1]].append(kind)
    return found


def _plain(default):
    is_plain = default is inspect.Parameter.empty or isinstance(default, int | str | None)
    return default if is_plain else ...
