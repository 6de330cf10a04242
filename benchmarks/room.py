"""A lecture hall on one process. Every run is bounded in count and time, and stays on loopback."""

import asyncio
import random
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager

import psutil

from benchmarks import tables
from benchmarks.report import p95, table
from benchmarks.serving import Server, baseline, id3lab
from benchmarks.student import Student
from id3core.data.catalog import catalog

PAUSE, SECONDS = 3, 30
GRACE = 180  # the server waits for a visitor to reconnect before it sweeps up


def hall() -> None:
    async def lecture(name: str, server: Server, size: int) -> list[object]:
        async with _class_of(size, server) as students:
            times = await _stepping(students, lambda: asyncio.sleep(SECONDS))
            return _summary(f"{name}, {size} students", times, students)

    async def during_upload(server: Server) -> list[object]:
        content = tables.generated(1_000_000, 6, 4).round(3).to_csv(index=False).encode()
        async with _class_of(51, server) as (uploader, *students):
            times = await _stepping(students, lambda: uploader.upload(content))
            return _summary(
                "ID3 Lab, 50 students, during a million-row upload", times, [uploader, *students]
            )

    with baseline("plain_page") as plain, id3lab() as ours:
        runs = [
            lecture("The plain page", plain, 20),
            lecture("ID3 Lab", ours, 200),
            during_upload(ours),
        ]
        header = ["Room", "Steps", "Median", "p95", "Longest", "Errors"]
        table(f"A step every {PAUSE} s each, in milliseconds", header, map(asyncio.run, runs))


def memory() -> None:
    async def soak(server: Server) -> list[list[object]]:
        process, rows = psutil.Process(server.pid), list[list[object]]()

        def note(when: str) -> None:
            rows.append([when, process.memory_info().rss / 2**20])

        async with _class_of(20, server) as students:
            note("20 visitors have arrived")
            for done in range(20, 10_001, 20):
                await asyncio.gather(*(student.step() for student in students))
                if done in (2_500, 5_000, 10_000):
                    note(f"{done:,} steps")
            for done in range(1, 201):
                frame = tables.generated(20_000 + done, 8, 2).round(3)
                await students[done % 20].upload(frame.to_csv(index=False).encode())
                if done in (50, 100, 150, 200):
                    note(f"{done} uploads of 20,000 rows")
        await asyncio.sleep(GRACE)
        note("Three minutes after they left")
        return rows

    with id3lab() as server:
        table("The server's resident memory", ["After", "MB"], asyncio.run(soak(server)))


@asynccontextmanager
async def _class_of(size: int, server: Server) -> AsyncIterator[list[Student]]:
    names = list(catalog())
    students = [Student(server, f"dataset={names[n % len(names)]}") for n in range(size)]
    for student in students:
        await student.arrive()
    yield students
    await asyncio.gather(*(student.leave() for student in students))


async def _stepping(
    students: Sequence[Student], meanwhile: Callable[[], Awaitable[object]]
) -> list[float]:
    times: list[float] = []
    dice, is_over = random.Random(0), asyncio.Event()

    async def follow(student: Student) -> None:
        await asyncio.sleep(dice.uniform(0, PAUSE))
        while not is_over.is_set():
            times.append(taken := await student.step())
            await asyncio.sleep(max(0, PAUSE * dice.uniform(0.8, 1.2) - taken / 1000))

    following = asyncio.gather(*map(follow, students))
    await meanwhile()
    is_over.set()
    await following
    return times


def _summary(name: str, times: list[float], students: Sequence[Student]) -> list[object]:
    errors = sum(student.errors for student in students)
    return [name, len(times), statistics.median(times), p95(times), max(times), errors]
