"""A text file, CSV or xlsx to a header and cells."""
