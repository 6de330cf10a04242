"""What happens once for the whole process."""

import asyncio
import ctypes
import gc
import platform
import socket
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache

import pyarrow as pa
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from id3core.draw import window
from id3core.draw.gap_chart import candidate_plot
from id3core.draw.node_charts import gain_bars
from id3core.draw.tree import to_dot, to_svg
from id3core.learn.encode import encode
from id3core.learn.grow import grow
from id3core.teach.lesson import Lesson
from id3core.teach.working import Working

SECONDS_BETWEEN_SWEEPS = 30
SECONDS_TO_RECONNECT = 140  # less than disconnectedSessionTTL in config.toml

_last_seen: dict[str, float] = {}


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # Streamlit would ask an outside service for this machine's address, and has no setting for it.
    net_util.get_external_ip = cache(lambda: None)
    pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own gives little back
    _send_without_delay()
    gc.freeze()  # the libraries are never garbage; this must come before any visitor does
    threading.Thread(target=_warm_up, daemon=True).start()
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


def note_visitor() -> None:
    if context := get_script_run_ctx():
        _last_seen[context.session_id] = time.monotonic()


def _send_without_delay() -> None:
    """Streamlit leaves Nagle's algorithm on, which can hold the end of a step back for 40 ms.

    It offers no way to reach its listening socket, whose setting every connection inherits.
    """
    for each in gc.get_objects():
        if type(each) is socket.socket:
            with suppress(OSError):  # not a TCP socket
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _warm_up() -> None:
    """Load the fonts and build the chart specs while the browser is still starting."""
    tree = grow(encode(Lesson().table))
    to_svg(to_dot(window.whole(tree)))
    root = Working(tree.root)
    gain_bars(root, known=1, is_decided=True)
    candidate_plot(root, root.winner)


async def _sweep() -> None:
    """Give back the memory of visitors who have left."""
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_SWEEPS)
        _close_abandoned_sessions()
        gc.collect()
        if platform.libc_ver()[0] == "glibc":  # which would keep freed memory for itself
            ctypes.CDLL(None).malloc_trim(0)


def _close_abandoned_sessions() -> None:
    """Left to itself, Streamlit keeps an expired session until some other visitor leaves."""
    runtime, now = Runtime.instance(), time.monotonic()
    for session, seen in list(_last_seen.items()):
        if runtime.is_active_session(session):
            _last_seen[session] = now
        elif now - seen > SECONDS_TO_RECONNECT:
            runtime.close_session(session)
            del _last_seen[session]
