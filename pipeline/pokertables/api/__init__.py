"""Every question, as a typed function that returns a typed result."""
