"""Each device notes the one through which it was paired. For earlier ones that is not known."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("devices", sa.Column("paired_by", sa.String(64)))
