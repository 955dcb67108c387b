"""Push or fold at a full table: a quick model of what each hand gains, and real deals to mend it.

A *gain* is what a hand expects by going all in, less what it expects by folding. The *hero* is the
seat whose gain is wanted. Payoffs are in big blinds, or in money at the same scale.
"""
