import pytest

pytest.register_assert_rewrite("tests.rules.leyte.stage")
