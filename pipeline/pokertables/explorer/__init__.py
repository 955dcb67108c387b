"""The explorer: one HTML file, with the tables inside it."""
