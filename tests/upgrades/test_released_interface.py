"""Programs and set-ups that were written against a release keep working."""

import json

import pytest

from tests.upgrades import interface


@pytest.fixture(scope="module")
def today():
    return interface.describe()


@pytest.fixture
def released(release):
    return json.loads((release / "interface.json").read_text())


@pytest.fixture
def released_api(release):
    return json.loads((release / "openapi.json").read_text())


@pytest.mark.parametrize(
    "kind", ["routes", "sockets", "arguments", "settings", "queues", "migrations"]
)
def test_all_that_was_released_is_still_there_unchanged(released, today, kind):
    assert released[kind]
    assert set(released[kind]) - set(today[kind]) == set()


def test_no_command_has_a_new_required_argument(released, today):
    commands = {argument.split()[0] for argument in released["arguments"]}
    required = {each for each in today["required arguments"] if each.split()[0] in commands}
    assert required <= set(released["required arguments"])


class Api:
    """An OpenAPI description as flat sets of places, such as ("POST /x", "body", "clock")."""

    def __init__(self, description):
        self._schemas = description["components"]["schemas"]
        self.offered, self.required = set(), set()
        for path, operations in description["paths"].items():
            for method, operation in operations.items():
                self._operation(operation, (f"{method.upper()} {path}",))

    def _operation(self, operation, call):
        self.offered.add(call)
        for parameter in operation.get("parameters", []):
            self._field(
                parameter["schema"], (*call, f"?{parameter['name']}"), parameter["required"]
            )
        bodies = {f"reply {status}": reply for status, reply in operation["responses"].items()}
        if "requestBody" in operation:
            bodies["body"] = operation["requestBody"]
        for name, body in bodies.items():
            self.offered.add((*call, name))
            for content in body.get("content", {}).values():
                self._field(content.get("schema", {}), (*call, name), body.get("required"))

    def _field(self, schema, place, required=False):
        self.offered.add(place)
        if required:
            self.required.add(place)
        if "$ref" in schema:
            self._field(self._schemas[schema["$ref"].rpartition("/")[2]], place)
        for choice in schema.get("anyOf", []) + schema.get("allOf", []) + schema.get("oneOf", []):
            self._field(choice, place)
        if "type" in schema:
            self.offered.add((*place, f"is {schema['type']}"))
        for value in [schema["const"]] if "const" in schema else schema.get("enum", []):
            self.offered.add((*place, f"= {value}"))
        for members in "items", "additionalProperties":
            if isinstance(schema.get(members), dict):
                self._field(schema[members], (*place, "[]"))
        for name, field in schema.get("properties", {}).items():
            self._field(field, (*place, name), name in schema.get("required", []))


def is_reply(place):
    return place[1].startswith("reply")


def breaks(old, new):
    old, new = Api(old), Api(new)
    # A new object that may be left out can have required fields of its own.
    demanded = {p for p in new.required - old.required if p[:-1] in old.offered and not is_reply(p)}
    no_longer_promised = set(filter(is_reply, old.required - new.required))
    return (old.offered - new.offered) | demanded | no_longer_promised


def test_nothing_has_gone_from_the_api_or_become_required(released_api, today):
    assert breaks(released_api, today["openapi"]) == set()


@pytest.mark.parametrize(
    "change",
    [
        lambda paths, schemas: paths.pop("/api/v1/me"),
        lambda paths, schemas: paths["/api/v1/bots"]["get"]["parameters"].clear(),
        lambda paths, schemas: paths["/api/v1/matches"]["get"]["parameters"][0].update(
            required=True
        ),
        lambda paths, schemas: schemas["Seat"]["properties"].pop("score"),
        lambda paths, schemas: schemas["Seat"]["properties"]["score"].update(type="string"),
        lambda paths, schemas: schemas["Seat"]["required"].remove("score"),
        lambda paths, schemas: schemas["Status"]["enum"].pop(),
        lambda paths, schemas: schemas["NewChallenge"]["required"].append("options"),
    ],
)
def test_the_comparison_notices_each_kind_of_break(released_api, change):
    changed = json.loads(json.dumps(released_api))
    change(changed["paths"], changed["components"]["schemas"])
    assert breaks(released_api, changed)


def test_the_apis_schemas_keep_their_names(released_api, today):
    """A client that is generated from the description names its classes after them."""
    old, new = (set(api["components"]["schemas"]) for api in (released_api, today["openapi"]))
    assert old <= new
