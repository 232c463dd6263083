"""Holds the server's answers to docs/openapi.yaml."""

import re
from pathlib import Path

import jsonschema
import yaml

SPEC = yaml.load((Path(__file__).parents[2] / "docs/openapi.yaml").read_bytes(), yaml.CSafeLoader)


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return SPEC["components"][kind][name]


def strict(schema):
    """The schema written out in full, refusing every member that it does not name."""
    schema = dict(resolved(schema))
    for base in map(strict, schema.pop("allOf", [])):
        schema["properties"] = {**base["properties"], **schema["properties"]}
        schema["required"] = base["required"] + schema["required"]
    if "properties" in schema:
        schema["properties"] = {name: strict(member) for name, member in schema["properties"].items()}
        schema["additionalProperties"] = False
    if "items" in schema:
        schema["items"] = strict(schema["items"])
    if "oneOf" in schema:
        schema["oneOf"] = [strict(choice) for choice in schema["oneOf"]]
    return schema


def validate(value, schema):
    jsonschema.Draft202012Validator(strict(schema)).validate(value)


def operations():
    return [(method.upper(), path, operation) for path, item in SPEC["paths"].items()
            for method, operation in item.items() if method != "parameters"]


def documented_response(method, target, status):
    """What the file promises for this request. One that it does not know must be refused."""
    path, _, query = target.partition("?")
    for known_method, pattern, operation in operations():
        if known_method == method and re.fullmatch(re.sub(r"{\w+}", "[^/]+", pattern), path):
            if status >= 400:
                return resolved(operation["responses"]["default"])
            parameters = {resolved(parameter)["name"] for parameter in operation.get("parameters", [])}
            assert set(re.findall(r"(\w+)=", query)) <= parameters
            return resolved(operation["responses"][str(status)])
    assert status >= 400, f"{method} {path} is not documented"
    return SPEC["components"]["responses"]["Error"]
