"""Alembic's entry point. The caller passes an open connection, and holds the set-up lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="pptgraph_version")
with context.begin_transaction():
    context.run_migrations()
