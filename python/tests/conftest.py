"""What the tests share."""

import json
import subprocess
import sysconfig
from pathlib import Path

import pytest

from whowins import Game


@pytest.fixture
def cows():
    return Game.load("cow-checkers")


@pytest.fixture
def command():
    """Run the `whowins` that was installed with the module, and read its JSON lines if asked."""
    program = Path(sysconfig.get_path("scripts"), "whowins")

    def run(*words, input=None):
        done = subprocess.run([program, *words], input=input, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        lines = done.stdout.splitlines()
        return [json.loads(line) for line in lines] if "json" in words else done.stdout

    return run
