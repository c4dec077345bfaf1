import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from explorer.solver import penalties

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def with_log_penalty(monkeypatch, tmp_path):
    """The penalties package gains one file."""
    shutil.copy(Path(__file__).with_name("log_penalty.py"), tmp_path / "log.py")
    monkeypatch.setattr(penalties, "__path__", [*penalties.__path__, str(tmp_path)])
    penalties.methods.cache_clear()
    yield
    penalties.methods.cache_clear()
