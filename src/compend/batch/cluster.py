"""A batch on Dask. The client sends names and options, and gets back counts."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from compend.batch import partitions
from compend.batch.ids import shared_ids
from compend.batch.job import Job
from compend.batch.local import RecordCounts
from compend.errors import CompendError, OptionError, import_extra
from compend.progress import Progress, T


def on_cluster(
    job: Job, output: str, scheduler: str, progress: Progress, *, restart: bool
) -> RecordCounts:
    distributed = import_extra("distributed", extra="cluster", purpose="--scheduler")
    # Here, because a relative path means nothing to a worker.
    source, target = partitions.located(job.paths[0]), partitions.located(output)
    with _connected(distributed, scheduler) as client:
        submit, submit_each = partial(client.submit, pure=False), partial(client.map, pure=False)
        parts = submit(partitions.plan, job, source, target, restart).result()
        if len(parts) > 1:
            shared = submit(shared_ids, submit_each(partitions.Partition.ids, parts)).result()
            parts = [part.sharing(shared) for part in parts]
        done = distributed.as_completed(submit_each(_run, parts))
        counts = [future.result() for future in progress(done, "Partitions", len(parts))]
        if parts[0].job.is_part:
            submit(partitions.mark_whole, target).result()
    return RecordCounts(*map(sum, zip(*counts, strict=True)))


@contextmanager
def _connected(distributed: Any, scheduler: str) -> Iterator[Any]:
    # Given no address, or one within this process, Dask probes a public host to learn its own.
    if not scheduler.strip() or scheduler.startswith("inproc:"):
        raise OptionError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    logging.getLogger("distributed.client").disabled = True  # its errors are raised as well
    try:
        client = distributed.Client(scheduler)
    except (OSError, ValueError, TypeError) as error:
        raise OptionError(
            f"There is no Dask scheduler at {scheduler} ({error}). Check the address."
        ) from error
    with client:
        if not client.nthreads():
            logging.getLogger(__name__).warning("Waiting for a worker to join %s.", scheduler)
        try:
            yield client
        except CompendError:
            raise
        except Exception as error:  # Dask's have no common base, and a worker's can be any
            raise CompendError(
                f"The cluster failed ({type(error).__name__}: {error}). Check that it is up, with "
                "this version of compend on every machine; the same command will resume."
            ) from error


def _run(partition: partitions.Partition) -> RecordCounts:
    """Dask cannot stop a task that has begun, so this one stops itself if its client goes."""
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def while_wanted(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
        for item in items:
            if task.state == "cancelled":
                raise CompendError("The job was stopped.")
            yield item

    return partition.run(while_wanted)
