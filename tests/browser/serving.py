"""Starting the real app on loopback, and a real browser."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from tests.support import ROOT

ID3LAB = str(Path(sys.executable).with_name("id3lab"))


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextmanager
def serving(command, port, cwd=ROOT):
    """Runs a command until the block ends, once it answers on the port."""
    address = f"http://127.0.0.1:{port}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    process = subprocess.Popen(command, cwd=cwd, env=environment, stdout=subprocess.DEVNULL)
    try:
        for _ in range(600):
            assert process.poll() is None, f"{command} ended"
            try:
                direct.open(f"{address}/_stcore/health").close()
                break
            except OSError:
                time.sleep(0.1)
        process.address = address
        yield process
    finally:
        process.terminate()
        process.wait(30)


def id3lab(port):
    return serving([ID3LAB, "--port", str(port), "--no-browser"], port)
