"""Reads built tables. Nothing here imports the kernels or Numba."""
