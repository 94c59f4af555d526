import pytest
import simcord

pytest.register_assert_rewrite("tests.promises.promises", "tests.promises.learning")


@pytest.fixture(autouse=True)
def simulated_time_alone(monkeypatch):
    """By itself simcord also fires timers by the wall clock, and naps for 50 ms while it waits."""
    monkeypatch.setattr(simcord.Env, "_schedule_timer", lambda *_: None)
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.0001)
