"""The pages. Each module adds its routes to `site`, and only translates."""
