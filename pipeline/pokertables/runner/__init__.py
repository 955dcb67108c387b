"""Runs the stages, checks what they make, and publishes it in the tables folder."""
