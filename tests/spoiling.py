"""The smallest changes that make a file or a table wrong."""

import polars as pl


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def one_more(frame, column):
    step = 1 if frame[column].dtype == pl.Int64 else 0.01
    return frame.with_columns(frame[column].clone().scatter(9, frame[9, column] + step))
