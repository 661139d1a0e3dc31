"""The stored state of each review. Any node may queue one, work on one or report on one."""

from typing import Any, Literal

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, insert, or_, select, update

from tablee.core.text import _
from tablee.storage.schema.reviews import reviews
from tablee.tables.refusals import Kind, Refusal

MAX_PENDING = 32
ABANDONED_SECONDS = 5


class ReviewJob(msgspec.Struct):
    """`progress` goes from 0 to 1, and `review` is there once the status is `done`."""

    status: Literal["none", "queued", "running", "done", "failed"] = "none"
    progress: float = 0.0
    review: dict[str, Any] | None = None


def find(connection: Connection, table_id: str) -> ReviewJob:
    row = connection.execute(select(reviews).where(reviews.c.table_id == table_id)).first()
    if row is None:
        return ReviewJob()
    return ReviewJob(row.status, row.progress, row.result and msgspec.json.decode(row.result))


def enqueue(connection: Connection, table_id: str, asker: str, now: float) -> ReviewJob:
    if (job := find(connection, table_id)).status not in ("none", "failed"):
        return job
    pending = select(reviews.c.asker).where(reviews.c.status.in_(("queued", "running")))
    askers = connection.scalars(pending).all()
    # Room is kept for those who have asked for nothing yet.
    if len(askers) >= (MAX_PENDING if asker in askers else 2 * MAX_PENDING):
        text = _("Many games are waiting for their review. Try again in a minute.")
        raise Refusal(Kind.TOO_MANY, "too-many-reviews", text, retry_after=60)
    connection.execute(delete(reviews).where(reviews.c.table_id == table_id))
    row = {"table_id": table_id, "asker": asker, "status": "queued", "touched_at": now}
    connection.execute(insert(reviews).values(progress=0, **row))
    return ReviewJob("queued")


def claim(connection: Connection, now: float, served: list[str | None]) -> str | None:
    """Take a review that nobody is working on. Askers take turns: `served` has the latest last."""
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
    connection.execute(
        update(reviews)
        .where(reviews.c.table_id == table_id, reviews.c.status != "done")
        .values(
            status=job.status,
            progress=job.progress,
            touched_at=now,
            asker=reviews.c.asker if job.status == "running" else None,
            result=job.review and msgspec.json.encode(job.review).decode(),
        )
    )


def _is_free(now: float) -> ColumnElement[bool]:
    abandoned = (reviews.c.status == "running") & (reviews.c.touched_at < now - ABANDONED_SECONDS)
    return or_(reviews.c.status == "queued", abandoned)
