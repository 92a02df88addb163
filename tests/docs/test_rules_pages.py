from pathlib import Path

import pytest

from tests.support.scripts import RULES

PAGES = Path(__file__).parents[2] / "docs" / "rules"


@pytest.mark.parametrize("match", [match.id for match in RULES.newest()])
def test_the_docs_hold_the_page_that_the_api_serves(world, match):
    served = world.ok("GET", f"/v1/matches/{match}")["rules"]
    kept = (PAGES / f"{match}.md").read_text(encoding="utf-8")
    assert kept.rstrip() == served.rstrip(), f"Run: dealer rules {match} > docs/rules/{match}.md"
