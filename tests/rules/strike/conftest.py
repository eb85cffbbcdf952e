import pytest

pytest.register_assert_rewrite("tests.rules.strike.stage")
