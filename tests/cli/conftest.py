import json
import subprocess
import sys

import pytest


@pytest.fixture
def tangram(tmp_path, monkeypatch):
    """Run the real command in an empty folder, and expect an exit code and no traceback."""
    monkeypatch.chdir(tmp_path)

    def run(*words, code=0, stdin=""):
        command = [sys.executable, "-m", "tangram_tools", *map(str, words)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr
        assert "‹" not in done.stdout + done.stderr, "an option is not named as a flag"
        assert done.returncode == code, done.stderr
        if "--json" in words:
            done.rows = [json.loads(line) for line in done.stdout.splitlines()]
        return done

    return run
