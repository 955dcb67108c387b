"""`explore`."""

from pokertables.cli.options import Tables
from pokertables.cli.render.output import show
from pokertables.errors import PokerTablesError
from pokertables.store.folder import EXPLORER, tables_folder
from pokertables.store.manifest import read_manifest


def explore(tables: Tables = None) -> None:
    """Open the explorer in a browser.

    \b
    Example:
      pokertables explore
    """
    import webbrowser

    folder = tables_folder(tables)
    read_manifest(folder)
    if not (folder / EXPLORER).is_file():
        raise PokerTablesError(f"There is no {EXPLORER} in {folder}. Run `pokertables build`.")
    address = (folder / EXPLORER).as_uri()
    show(f"Opened {address}" if webbrowser.open(address) else f"Open this in a browser: {address}")
