"""Every combo on many flops, turns or rivers at once."""
