"""Sharing out tasks over this machine's cores or a Dask cluster. Each task is lent a Runner."""

import pickle
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import ExitStack, closing
from queue import SimpleQueue
from typing import Any, TypeVar

import cloudpickle

from ..support.errors import GameTreeError, quote
from ..support.limits import IN_BROWSER, check_count
from . import runner
from .subprocess_runner import Supervisor

T = TypeVar("T")
R = TypeVar("R")
Task = Callable[[Any, T], R]  # it is given a Runner, which outside the browser is a Supervisor


def spread(
    task: Task[T, R], items: Sequence[T], workers: int | None, client: Any, batch: int = 1
) -> Generator[tuple[int, R], None, None]:
    """Each item's number and `task(runner, item)`, as they finish. Closing the generator stops the rest.

    They run in so many `workers`, by default one a core, or on the cluster of a `client`, a `batch` at a time.
    In the browser they run one after another.
    """
    if workers is not None:
        check_count("workers", workers)
    if client is None and IN_BROWSER:
        return _in_turn(task, items)
    if client is None:
        from joblib import cpu_count  # which knows a container's share of the cores

        return _here(task, items, max(1, min(workers or cpu_count(), len(items))))
    if not hasattr(client, "scheduler_info"):
        raise GameTreeError(f"client must be a dask.distributed.Client, not {quote(client)}.")
    return _on_cluster(task, items, client, batch)


def connect(address: str) -> Any:
    """A client of the Dask scheduler at an address."""
    try:
        from distributed import Client

        return Client(address, timeout=10)
    except ImportError:
        raise GameTreeError("A cluster needs Dask. Install gametree with its extra, as gametree[cluster].") from None
    except (OSError, ValueError) as error:
        raise GameTreeError(f"No Dask scheduler answers at {quote(address)}: {error}") from None


def _in_turn(task: Task[T, R], items: Sequence[T]) -> Generator[tuple[int, R], None, None]:
    with closing(runner()) as only:
        for number, item in enumerate(items):
            yield number, task(only, item)


def _here(task: Task[T, R], items: Sequence[T], workers: int) -> Generator[tuple[int, R], None, None]:
    free: SimpleQueue[Supervisor] = SimpleQueue()

    def lend(item: T) -> R:
        supervisor = free.get()
        try:
            return task(supervisor, item)
        finally:
            free.put(supervisor)

    with ExitStack() as stack:
        supervisors = [stack.enter_context(closing(Supervisor())) for _ in range(workers)]
        pool = stack.enter_context(ThreadPoolExecutor(workers))
        for supervisor in supervisors:
            free.put(supervisor)
            stack.callback(supervisor.dismiss)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        numbers = {pool.submit(lend, item): number for number, item in enumerate(items)}
        for future in as_completed(numbers):
            yield numbers.pop(future), future.result()


def _on_cluster(task: Task[T, R], items: Sequence[T], client: Any, batch: int) -> Generator[tuple[int, R], None, None]:
    import distributed

    stop = distributed.Event(client=client)
    batches = {first: cloudpickle.dumps((task, items[first : first + batch])) for first in range(0, len(items), batch)}
    firsts = {client.submit(_run_batch, work, stop.name, pure=False): first for first, work in batches.items()}
    try:
        for future, results in distributed.as_completed(firsts, with_results=True, loop=client.loop):
            yield from enumerate(pickle.loads(results), firsts.pop(future))
    finally:
        if firsts:  # Dask can cancel a task that waits, but one that is running has to be told
            client.cancel(list(firsts))
            stop.set()


def _run_batch(work: bytes, stop: str) -> bytes:
    from distributed import Event

    task, items = pickle.loads(work)
    with closing(Supervisor()) as supervisor, ThreadPoolExecutor(1) as pool:
        running = pool.submit(lambda: [task(supervisor, item) for item in items])
        while not wait([running], timeout=1).done:
            if Event(stop).is_set():
                supervisor.dismiss()
        return bytes(cloudpickle.dumps(running.result()))
