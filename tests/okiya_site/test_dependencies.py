"""Every package that is imported is declared, and not merely brought along by another."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.servers import PROJECT

SHIPPED = ["okiya_site", "games", "accounts", "examples"]
FOR_DEVELOPERS = ["tests", "benchmarks"]
DECLARED = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]


def name_of(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_in(folders):
    modules = set()
    for path in (path for folder in folders for path in (PROJECT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    packages = {module.partition(".")[0] for module in modules}
    return packages - {*sys.stdlib_module_names, *SHIPPED, *FOR_DEVELOPERS}


@pytest.fixture(scope="module")
def providers():
    return packages_distributions()


@pytest.mark.parametrize(
    ("folders", "extras"),
    [(SHIPPED, []), (FOR_DEVELOPERS, DECLARED["optional-dependencies"]["dev"])],
    ids=["shipped", "for developers"],
)
def test_every_imported_package_is_declared(providers, folders, extras):
    declared = set(map(name_of, DECLARED["dependencies"] + extras))
    undeclared = {
        package
        for package in imported_in(folders)
        if declared.isdisjoint(map(name_of, providers.get(package, [package])))
    }
    assert undeclared == set()
