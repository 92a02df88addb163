import pytest

from tests.support.scripts import EXAMPLES, assert_gives_its_report, example, play


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_gives_its_report(name):
    assert_gives_its_report(name, play(example(name)).report())
