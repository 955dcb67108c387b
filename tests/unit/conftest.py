import pytest


@pytest.fixture(autouse=True)
def _no_tables(monkeypatch, tmp_path):
    monkeypatch.setenv("POKERTABLES_DIR", str(tmp_path))
