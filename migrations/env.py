"""Runs the migrations on the connection that the store hands over, or on `-x campaign=PATH`."""

from alembic import context
from sqlalchemy import Connection

from tracker.store.location import database_at
from tracker.store.read_tables import models


def run(connection: Connection) -> None:
    # The read tables share their metadata with all the others.
    metadata = models.Pilot.metadata
    context.configure(connection=connection, target_metadata=metadata, transactional_ddl=True)
    context.run_migrations()


if handed := context.config.attributes.get("connection"):
    run(handed)
else:
    database = database_at(context.get_x_argument(as_dictionary=True)["campaign"])
    with database.writing() as connection:
        run(connection)
