from tests.ui.conftest import launch, window

__all__ = ["launch", "window"]
