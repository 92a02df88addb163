"""The routes. Each module has a `routes` group, and only translates."""
