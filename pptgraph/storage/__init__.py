"""Everything that outlives a process, on SQLite or PostgreSQL."""
