"""Runs the command line in this process."""

import json
from dataclasses import dataclass

import pytest

from compressweb.cli import main


@dataclass
class Outcome:
    status: int
    output: str
    errors: str

    @property
    def records(self):
        return [json.loads(line) for line in self.output.split("\n") if line]


@pytest.fixture
def command(capsys):
    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run
