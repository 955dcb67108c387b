"""Words that notes, messages and printed tables share."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def words(name: str) -> str:
    return name.replace("_", " ")


def method_of(std_error: float) -> str:
    return "simulated" if std_error else "exact"


def method_used(simulated: bool) -> str:
    return "simulated, with its standard error (±)" if simulated else "exact"


def random_hands_note(opponents: int, simulated: bool) -> str:
    return f"Against {counted(opponents, 'random hand')}: {method_used(simulated)}."
