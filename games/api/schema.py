"""The parts of the OpenAPI schema that come from msgspec structs, and from the registry."""

import json
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import msgspec
from drf_spectacular.authentication import TokenScheme

from games.api.describing import Schema, describe
from games.api.paging import page_schema
from games.registry import GAMES
from games.rules.base import TableEvent
from games.rules.game import AnyGame
from games.screen.replies import TableReply
from games.tables.commands import Command

NULL = {"type": "null"}
ERROR = {
    "type": "object",
    "required": ["code", "detail"],
    "properties": {"code": {"type": "string"}, "detail": {"type": "string"}},
}
# What the log adds to every event.
EVENT_FIELDS = {
    "seq": {"type": "integer"},
    "only": {"type": "integer", "description": "The one seat that may see it."},
    "sentence": {
        "anyOf": [{"type": "string"}, NULL],
        "description": "Only if you asked for `sentences`: the log's line as plain text, or null.",
    },
}

# The structs that routes have named.
named: dict[str, type] = {"TableReply": TableReply}


class BearerScheme(TokenScheme):
    target_class = "accounts.authentication.BearerAuthentication"
    name = "token"
    priority = 0


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def shape(struct: type) -> Schema:
    named[struct.__name__] = struct
    return ref(struct.__name__)


def list_of(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def page(items: Schema) -> Schema:
    return page_schema(list_of(items))


def prefix_of(slug: str) -> str:
    """Games may use the same names, so each game's schemas begin with its own."""
    return f"{slug.title()}."


def in_any_game(part: str) -> Schema:
    return {"anyOf": [ref(prefix_of(slug) + part) for slug in GAMES]}


def game_schemas(rules: AnyGame, shared: dict[str, Schema]) -> dict[str, Schema]:
    prefix = prefix_of(rules.slug)
    parts = {
        "AnyView": rules.view_type,
        "AnyMove": rules.move_type,
        "AnyAside": rules.aside_type,
        "AnyEvent": rules.event_type | TableEvent,
        "AnyOptions": rules.options_type,
    }
    tops, components = msgspec.json.schema_components(
        parts.values(), ref_template=f"#/components/schemas/{prefix}{{name}}"
    )

    def named_by(reference: Schema) -> Schema:
        return components[reference["$ref"].removeprefix(ref(prefix)["$ref"])]

    # Generators cannot read a component that is only a $ref, nor an allOf over an anyOf.
    spelled_out = (deepcopy(named_by(top)) if "$ref" in top else top for top in tops)
    own = components | dict(zip(parts, spelled_out, strict=True))
    for event in map(named_by, own["AnyEvent"]["anyOf"]):
        event["properties"] |= EVENT_FIELDS
        event["required"] = ["seq", *event["required"]]
    for schema in own.values():
        schema.pop("discriminator", None)
    seen = {
        "view": {"anyOf": [ref(f"{prefix}AnyView"), NULL]},
        "moves": list_of(ref(f"{prefix}AnyMove")),
        "asides": list_of(ref(f"{prefix}AnyAside")),
    }
    own["HeldSeat"], own["Table"] = deepcopy(shared["HeldSeat"]), deepcopy(shared["TableReply"])
    own["HeldSeat"]["properties"] |= deepcopy(seen)
    own["Table"]["properties"] |= seen | {
        "game": {"type": "string", "const": rules.slug},
        "options": ref(f"{prefix}AnyOptions"),
        "shared": list_of(ref(f"{prefix}HeldSeat")),
        "events": list_of(ref(f"{prefix}AnyEvent")),
    }
    return {prefix + name: schema | {"title": prefix + name} for name, schema in own.items()}


def struct_schemas() -> dict[str, Schema]:
    _tops, schemas = msgspec.json.schema_components(
        named.values(), ref_template="#/components/schemas/{name}"
    )
    for rules in GAMES.values():
        schemas |= game_schemas(rules, schemas)
    del schemas["TableReply"], schemas["HeldSeat"]
    for name, struct in named.items():
        if issubclass(struct, Command):  # The route says which command it is.
            schemas[name]["required"].remove("type")
            del schemas[name]["properties"]["type"]
    for name in ("Configure", "Next"):
        schemas[name]["properties"]["game"] = {"enum": [*GAMES, None]}
    schemas["Move"]["properties"]["move"] = in_any_game("AnyMove")
    with_asides = [slug for slug, rules in GAMES.items() if rules.aside_type]
    asides = [ref(f"{prefix_of(slug)}AnyAside") for slug in with_asides]
    schemas["Aside"]["properties"]["move"] = {"anyOf": asides}
    schemas["Event"] = in_any_game("AnyEvent")
    choice = {"anyOf": [*({"type": name} for name in ("boolean", "integer", "string")), NULL]}
    schemas["GameOption"]["properties"]["choices"] = list_of(choice)
    schemas["Frame"]["properties"] |= {
        "view": in_any_game("AnyView"),
        "events": list_of(ref("Event")),
    }
    tables = {slug: ref(f"{prefix_of(slug)}Table") for slug in GAMES}
    mapping = {slug: table["$ref"] for slug, table in tables.items()}
    schemas["Table"] = {
        "oneOf": list(tables.values()),
        "discriminator": {"propertyName": "game", "mapping": mapping},
    }
    return schemas


def parts_of(schema: Any) -> Iterator[Schema]:
    if isinstance(schema, dict):
        yield schema
    if isinstance(schema, dict | list):
        for part in list(schema.values() if isinstance(schema, dict) else schema):
            yield from parts_of(part)


def suit_generators(schemas: dict[str, Schema], bodies: list[Schema]) -> None:
    """In TypeScript a field with a default would have to be sent, and a bare object be empty."""
    for part in parts_of(schemas):
        if part.get("type") == "object" and "properties" not in part:
            part.setdefault("additionalProperties", True)
    seen = set()
    for part in (part for body in bodies for part in parts_of(body)):  # `bodies` grows.
        if (name := part.get("$ref", "").rpartition("/")[2]) and name not in seen:
            seen.add(name)
            bodies.append(schemas[name])
        if (default := part.pop("default", None)) is not None:
            left_out = f"`{json.dumps(default)}` if left out."
            part["description"] = f"{part.get('description', '')} {left_out}".strip()


def complete(result: Schema, **hook: Any) -> Schema:
    """drf-spectacular calls this last."""
    schemas, ours = result["components"]["schemas"], struct_schemas() | {"Error": ERROR}
    assert not schemas.keys() & ours.keys(), "A serializer and a struct share a name"
    result["components"]["schemas"] = dict(sorted((schemas | ours).items()))
    error = {"description": "A refusal.", "content": {"application/json": {"schema": ref("Error")}}}
    result["components"]["responses"] = {"Error": error}
    operations = [operation for path in result["paths"].values() for operation in path.values()]
    for operation in operations:
        refusal = {"$ref": "#/components/responses/Error"}
        operation["responses"] |= {"4XX": refusal, "503": refusal}
    describe(result)
    bodies = [operation["requestBody"] for operation in operations if "requestBody" in operation]
    suit_generators(result["components"]["schemas"], bodies)
    return result
