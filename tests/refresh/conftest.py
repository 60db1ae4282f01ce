"""The talks of the flow's tests."""

from tests.flow.conftest import shared_thread, talk_from

__all__ = ["shared_thread", "talk_from"]
