"""What can be checked of the Dockerfile and the Compose file without building them."""

import tomllib

import pytest
import typer
import yaml

from pptgraph.cli.main import app
from tests.samples import ROOT

SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]


@pytest.mark.parametrize("name", ["page", "api", "worker"])
def test_a_services_command_and_port_are_ours(name):
    command, *arguments = SERVICES[name]["command"]
    options = typer.main.get_command(app).commands[command].make_context(command, arguments).params
    inner_ports = [int(ports.rpartition(":")[2]) for ports in SERVICES[name].get("ports", [])]
    assert inner_ports == ([options["port"]] if "port" in options else [])


def test_the_build_is_given_what_the_package_needs_and_no_keys():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = {*project["tool"]["setuptools"]["package-dir"].values(), project["project"]["readme"], "LICENSE"}
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    given = {rule[1:] for rule in rules if rule.startswith("!")}
    assert "*" in rules and given == needed | {"pyproject.toml", "constraints.txt"}
