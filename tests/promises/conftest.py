import pytest
import simcord

pytest.register_assert_rewrite("tests.promises.referee")


@pytest.fixture(autouse=True)
def simulated_time_alone(monkeypatch):
    """By itself simcord also fires timers by the wall clock."""
    monkeypatch.setattr(simcord.Env, "_schedule_timer", lambda *_: None)
