"""One table says who is connected where. The old rows describe running nodes, so none is copied."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.drop_table("online")
    op.drop_table("attendance")
    op.create_table(
        "presence",
        *(sa.Column(name, sa.String, nullable=False) for name in ("place", "player_id", "node_id")),
        sa.PrimaryKeyConstraint("place", "player_id", "node_id", name="pk_presence"),
    )
    op.create_index("ix_presence_node_id", "presence", ["node_id"])
