"""The stored state of each review. Any node may queue one, work on one or report on one."""

from typing import Any, Literal

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select, update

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


def enqueue(connection: Connection, table_id: str, now: float) -> ReviewJob:
    if (job := find(connection, table_id)).status not in ("none", "failed"):
        return job
    pending = select(func.count()).where(reviews.c.status.in_(("queued", "running")))
    if connection.execute(pending).scalar_one() >= MAX_PENDING:
        text = _("Many games are waiting for their review. Try again in a minute.")
        raise Refusal(Kind.TOO_MANY, "too-many-reviews", text, retry_after=60)
    connection.execute(delete(reviews).where(reviews.c.table_id == table_id))
    connection.execute(
        insert(reviews).values(table_id=table_id, status="queued", progress=0, touched_at=now)
    )
    return ReviewJob("queued")


def claim(connection: Connection, now: float) -> str | None:
    """Take the oldest review that nobody is working on."""
    oldest = select(reviews.c.table_id).where(_is_free(now)).order_by(reviews.c.touched_at)
    table_id: str | None = connection.scalar(oldest.limit(1))
    if table_id is not None:
        save(connection, table_id, ReviewJob("running"), now)
    return table_id


def save(connection: Connection, table_id: str, job: ReviewJob, now: float) -> None:
    connection.execute(
        update(reviews)
        .where(reviews.c.table_id == table_id, reviews.c.status != "done")
        .values(
            status=job.status,
            progress=job.progress,
            touched_at=now,
            result=job.review and msgspec.json.encode(job.review).decode(),
        )
    )


def _is_free(now: float) -> ColumnElement[bool]:
    abandoned = (reviews.c.status == "running") & (reviews.c.touched_at < now - ABANDONED_SECONDS)
    return or_(reviews.c.status == "queued", abandoned)
