"""The command starts as the README says."""

import os
import subprocess
import sys

import pytest

from benchmarks.serving import ID3LAB, free_port

# The real start, except that it listens on loopback whatever the host, and that any look-up,
# connection or browser is recorded instead of made. It stops itself after its greeting.
WATCHED = """
import os, socket, sys, threading, webbrowser

def refuse(what, address):
    print("OUTSIDE", what, address, flush=True)
    raise OSError("no network in this test")

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        refuse(event, arguments[:2])

class Loopback(socket.socket):
    def bind(self, address):
        super().bind(("127.0.0.1", address[1]))

class Output:
    def __getattr__(self, name):
        return getattr(sys.__stdout__, name)

    def write(self, text):
        if "Ctrl+C" in text:
            threading.Timer(1, os._exit, [0]).start()
        return sys.__stdout__.write(text)

socket.socket, sys.stdout = Loopback, Output()
sys.addaudithook(watch)
webbrowser.open = lambda address: print("BROWSER", address, flush=True)
from id3core.cli import main
main()
"""


@pytest.mark.parametrize(
    ("options", "opens"),
    [
        ([], "127.0.0.1"),
        (["--host", "0.0.0.0"], "localhost"),
        (["--host", "0.0.0.0", "--no-browser"], None),
    ],
)
def test_it_opens_the_browser_promotes_nothing_and_sends_nothing_out(options, opens, tmp_path):
    (tmp_path / ".claude").mkdir()  # Streamlit promotes its skills to those who have an agent
    port = free_port()
    printed = subprocess.run(
        [sys.executable, "-c", WATCHED, "--port", str(port), *options],
        env={**os.environ, "HOME": str(tmp_path)},
        cwd=tmp_path, capture_output=True, text=True, timeout=120, check=True,
    ).stdout  # fmt: skip
    assert f"ID3 Lab is at http://{opens or 'localhost'}:{port}/" in printed
    assert not opens or f"BROWSER http://{opens}:{port}/" in printed
    assert printed.count("BROWSER") == bool(opens)
    assert "OUTSIDE" not in printed
    assert "streamlit" not in printed.lower()


def test_a_folder_name_that_the_terminal_cannot_spell(tmp_path):
    done = subprocess.run(
        [ID3LAB, "exercises", "--count", "1", "--out", tmp_path / "作业"],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"}, capture_output=True,
    )  # fmt: skip
    assert done.returncode == 0
    assert len(list((tmp_path / "作业").iterdir())) == 4
