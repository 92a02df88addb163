"""What a test needs of the machine. CI has it all, so there a lack is a failure."""

import os

import pytest


def need(present, what):
    if present:
        return present
    if os.environ.get("DEALER_TESTS_NO_SKIP") == "1":
        pytest.fail(f"This needs {what}, and DEALER_TESTS_NO_SKIP is set.")
    pytest.skip(f"This needs {what}.")
