"""The command that the wheel installs, and its metadata."""

import re
import subprocess
import sys
import sysconfig
from importlib.metadata import metadata
from pathlib import Path

import pytest
from knight_verify.__main__ import main


@pytest.mark.parametrize("name", ["verify", "knight-verify"])
def test_the_command_has_both_names(name):
    command = Path(sysconfig.get_path("scripts"), name)
    codes = [subprocess.run([command, "3", "2", "0", "0", value], check=False).returncode for value in ("1/16", "0.5")]
    assert codes == [0, 1]


def test_the_wheel_declares_every_licence_that_a_release_may_hold():
    settings = (Path(__file__).parents[3] / ".ci" / "notices" / "about.toml").read_text()
    accepted = re.findall(r'"(.+?)"', re.search("accepted = .*", settings)[0])
    assert metadata("knight-verify")["License-Expression"].split(" AND ") == accepted


def test_patterns_are_expanded_on_windows_only(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "a[1].csv", "b.csv":
        Path(name).touch()
    monkeypatch.setattr("knight_verify._native.command", list)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    words = ["check", "*.csv", "a[1].cs?", "*.json"]
    monkeypatch.setattr(sys, "argv", ["verify", *words])
    for platform, wanted in ("linux", words), ("win32", ["check", "a[1].csv", "b.csv", "a[1].csv", "*.json"]):
        monkeypatch.setattr(sys, "platform", platform)
        assert main() == ["verify", *wanted]
