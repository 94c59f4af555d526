import pytest
import simcord


@pytest.fixture(autouse=True)
def brisk_settling(monkeypatch):
    """simcord naps for 50 ms at a time until the bot is quiet, and its actions have no option for that."""
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
