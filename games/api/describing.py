"""Adds the words of descriptions.toml and the bodies of examples.toml to the OpenAPI schema."""

import tomllib
from pathlib import Path
from typing import Any

Schema = dict[str, Any]
PREFIX = "/api/v1/"


def read(name: str) -> Schema:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def operation_of(schema: Schema, route: str) -> Schema:
    method, path = route.split()
    return schema["paths"][PREFIX + path][method.lower()]


def add_words(part: Schema, words: str) -> None:
    """Swagger UI would show each line break that is only there to wrap the file."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in words.split("\n\n"))
    part["description"] = "\n\n".join([part.get("description", ""), *paragraphs]).strip()


def describe(schema: Schema) -> None:
    words, paths = read("descriptions.toml"), schema["paths"]
    schema["info"]["description"] = words["introduction"]
    schema["tags"] = [{"name": name, "description": text} for name, text in words["tags"].items()]
    schema["paths"] = {PREFIX + path: paths[PREFIX + path] for path in words["first"]} | paths
    for route, text in words["routes"].items():
        add_words(operation_of(schema, route), text)
    for route, body in read("examples.toml").items():
        operation_of(schema, route)["requestBody"]["content"]["application/json"]["example"] = body
    for name, component in schema["components"]["schemas"].items():
        fields = words["fields"].get(name) or words["fields"].get(name.partition(".")[2], {})
        if fields and "properties" in component:  # `Table` itself is only a choice of games.
            for field, text in fields.items():
                add_words(component["properties"][field], text)
