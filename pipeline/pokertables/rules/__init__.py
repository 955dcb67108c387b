"""Cards, the order of hands, and each game as a value. Nothing here imports Numba."""
