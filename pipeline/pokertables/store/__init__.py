"""The tables folder, as both the build and its readers see it."""
