"""The stored state of each review. Any node may queue one, work on one or report on one."""

from typing import Any, Literal

import msgspec
from sqlalchemy import ColumnElement, Connection, case, or_, select, update

from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.schema.reviews import reviews
from tablee.storage.statements import upsert

MAX_PENDING = 32
MAX_PENDING_FOR_A_FIRST = 256
"""The limit for someone with no review queued yet, so that a large round's tables all get one."""
ABANDONED_SECONDS = 5


class ReviewJob(msgspec.Struct):
    """`progress` goes from 0 to 1, and `review` is there once the status is `done`."""

    status: Literal["none", "queued", "running", "done", "failed"] = "none"
    progress: float = 0.0
    review: dict[str, Any] | None = None

    @property
    def is_wanted(self) -> bool:
        """Whether a request should queue it. That includes a stored review without grades."""
        outdated = self.review is not None and "decisions" not in self.review
        return outdated or self.status in ("none", "failed")


def find(connection: Connection, table_id: str) -> ReviewJob:
    row = connection.execute(select(reviews).where(reviews.c.table_id == table_id)).first()
    if row is None:
        return ReviewJob()
    return ReviewJob(
        row.status, row.progress, msgspec.json.decode(row.result) if row.status == "done" else None
    )


def enqueue(connection: Connection, table_id: str, asker: str, now: float) -> ReviewJob:
    if not (job := find(connection, table_id)).is_wanted:
        return job
    pending = select(reviews.c.asker).where(reviews.c.status.in_(("queued", "running")))
    askers = connection.scalars(pending).all()
    if len(askers) >= (MAX_PENDING if asker in askers else MAX_PENDING_FOR_A_FIRST):
        text = _("Many games are waiting for their review. Try again in a minute.")
        raise Refusal(Kind.TOO_MANY, "too-many-reviews", text, retry_after=60)
    # An outdated result stays until a new one takes its place.
    row = {"asker": asker, "status": "queued", "touched_at": now, "progress": 0}
    queueing = upsert(connection, reviews).values(table_id=table_id, **row)
    connection.execute(queueing.on_conflict_do_update(index_elements=["table_id"], set_=row))
    return ReviewJob("queued")


def claim(connection: Connection, now: float, served: list[str | None]) -> str | None:
    """Take a review that nobody is working on, round-robin. `served` lists the recent askers."""
    free = select(reviews.c.table_id, reviews.c.asker).where(_is_free(now))
    waiting = connection.execute(free.order_by(reviews.c.touched_at)).all()
    served[:] = [asker for asker in served if any(row.asker == asker for row in waiting)]
    turn = {asker: number for number, asker in enumerate(served)}
    for table_id, asker in sorted(waiting, key=lambda row: turn.get(row.asker, -1)):
        this = free.where(reviews.c.table_id == table_id).with_for_update(skip_locked=True)
        if connection.scalar(this):
            save(connection, table_id, ReviewJob("running"), now)
            served[:] = [*(other for other in served if other != asker), asker]
            return str(table_id)
    return None


def save(connection: Connection, table_id: str, job: ReviewJob, now: float) -> None:
    changes: dict[str, object] = {"status": job.status, "progress": job.progress, "touched_at": now}
    if job.status != "running":
        changes |= {"asker": None, "slips": None}
    if job.status == "failed":
        changes["status"] = case((reviews.c.result.is_(None), "failed"), else_="done")
    if job.review:
        changes["result"] = msgspec.json.encode(job.review).decode()
    unfinished = (reviews.c.table_id == table_id) & (reviews.c.status != "done")
    connection.execute(update(reviews).where(unfinished).values(changes))


def slips_so_far(connection: Connection, table_id: str) -> list[Any]:
    """The confirmed slips of a review that is under way."""
    return connection.scalar(select(reviews.c.slips).filter_by(table_id=table_id)) or []


def save_slips(connection: Connection, table_id: str, slips: list[Any]) -> None:
    running = update(reviews).filter_by(table_id=table_id, status="running")
    connection.execute(running.values(slips=slips))


def _is_free(now: float) -> ColumnElement[bool]:
    abandoned = (reviews.c.status == "running") & (reviews.c.touched_at < now - ABANDONED_SECONDS)
    return or_(reviews.c.status == "queued", abandoned)
