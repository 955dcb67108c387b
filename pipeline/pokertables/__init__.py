"""Exact poker tables, and the questions that they answer.

`__init__.pyi` lists the public names. Each is imported when it is first used, so that
`import pokertables` is instant.
"""

import logging

import lazy_loader

from pokertables import forks as _forks  # noqa: F401 (it watches for forks from now on)

__version__ = "0.4.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__ += ["__version__"]

# Messages reach only a program that asks for them.
logging.getLogger(__name__).addHandler(logging.NullHandler())
