import pytest


@pytest.fixture(autouse=True)
def no_tracing(monkeypatch):
    """LangChain reports every run if the developer's shell asks it to."""
    for prefix in ("LANGCHAIN", "LANGSMITH"):
        monkeypatch.setenv(f"{prefix}_TRACING_V2", "false")
        monkeypatch.delenv(f"{prefix}_TRACING", raising=False)
