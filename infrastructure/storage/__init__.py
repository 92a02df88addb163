"""Everything that is kept in the database, through SQLAlchemy Core."""
