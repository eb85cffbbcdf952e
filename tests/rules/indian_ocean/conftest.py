import pytest

pytest.register_assert_rewrite("tests.rules.indian_ocean.stage")
