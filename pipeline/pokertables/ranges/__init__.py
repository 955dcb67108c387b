"""Text and files to a `Range`, and back to text."""
