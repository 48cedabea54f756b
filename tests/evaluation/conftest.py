import pytest
from evaluation import perl_rouge


@pytest.fixture(scope="session")
def perl():
    if not perl_rouge.is_runnable():
        pytest.skip(perl_rouge.NEEDS)
    return perl_rouge
