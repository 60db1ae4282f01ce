import pytest


@pytest.fixture
def has_ready_tables():
    """These tests restore what earlier releases stored, into databases that are empty."""
    return False
