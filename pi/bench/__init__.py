"""The measurements behind `garden-heist bench`."""

import multiprocessing
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

Figures = Mapping[str, Any]


class Benchmark(NamedTuple):
    measure: Callable[[], Figures]
    report: Callable[[Figures], Iterator[str]]


@dataclass(frozen=True)
class BenchOptions:
    """The command's flags, and what only the command can do.

    `progress` takes a label and a number of steps. `memory` measures the whole referee, on the game that the
    function which it is given records to a folder.
    """

    seeds: range
    jobs: int
    untidy: bool
    sketched: bool
    progress: Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
    memory: Callable[[Callable[[Path], object]], Figures]


def fresh_processes(count: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))
