import json
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def verify():
    """The command that the wheel has installed."""
    return str(Path(sysconfig.get_path("scripts"), "verify"))


@pytest.fixture
def command_json(verify):
    """Runs the command with keywords turned into options, and gives its JSON."""

    def run(*words, **keywords):
        options = [f"--{name.replace('_', '-')}" + ("" if it is True else f"={it}") for name, it in keywords.items()]
        done = subprocess.run([verify, *map(str, words), *options, "--format=json"], capture_output=True, check=False)
        return json.loads(done.stdout)

    return run
