"""What happens once for the whole process."""

import asyncio
import ctypes
import gc
import platform
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import pyarrow as pa

from id3core.draw import window
from id3core.draw.gap_chart import candidate_plot
from id3core.draw.node_charts import gain_bars
from id3core.draw.tree import to_dot, to_svg
from id3core.learn.encode import encode
from id3core.learn.grow import grow
from id3core.teach.lesson import Lesson
from id3core.teach.working import Working
from pages.ui import internals
from pages.ui.welcome import welcome

SECONDS_BETWEEN_SWEEPS = 30


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    internals.stay_offline()
    internals.send_without_delay()
    pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own gives little back
    gc.freeze()  # the libraries are never garbage; this must come before any visitor does
    for job in (welcome, _warm_up):
        threading.Thread(target=job, daemon=True).start()
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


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
        internals.close_abandoned_sessions()
        gc.collect()
        if platform.libc_ver()[0] == "glibc":  # which would keep freed memory for itself
            ctypes.CDLL(None).malloc_trim(0)
