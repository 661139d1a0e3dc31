"""The schema, its migrations, and one way to reach SQLite or PostgreSQL."""
