"""A spot in, its outcomes out. `choice.py` chooses the engine, and each engine is a file."""
