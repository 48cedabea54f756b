import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from compend.text import parsers

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for whatever imports onnxruntime before compend does

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[-1]}, and --no-skips was given"
    return report


@pytest.fixture
def parsed(monkeypatch):
    """The sentences that have been given to the parser."""
    given, parse = [], parsers.parse

    def noting(sentences, *args, **options):
        given.extend(sentences)
        return parse(sentences, *args, **options)

    monkeypatch.setattr(parsers, "parse", noting)
    return given
