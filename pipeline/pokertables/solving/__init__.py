"""Push or fold, on arrays."""
