import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.messages import markup


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**Bo** _x_ ~~y~~ ||z|| `c`", r"\*\*Bo\*\* \_x\_ \~\~y\~\~ \|\|z\|\| \`c\`"),
        ("@everyone", "@\u200beveryone"),
        ("<@123> <#4>", "\\<@\u200b123\\> \\<\\#4\\>"),
        ("[a](https://x.test)", r"\[a\](https\://x.test)"),
        ("# big\n> quote", r"\# big \> quote"),
        ("- item", r"\- item"),
        ("1. first", r"1\. first"),
        ("\\*", r"\\\*"),
        ("Zoë's total: -2.5. Next", "Zoë's total: -2.5. Next"),
    ],
)
def test_text_is_shown_as_written(text, shown):
    assert markup.escape(text) == shown


def test_lines_are_kept_whole_in_as_few_messages_as_fit():
    a, b, c = "a" * 999, "b" * 1000, "c"
    assert markup.split([a, b, c]) == [f"{a}\n{b}", c]


def test_a_long_quotation_stays_a_quotation():
    parts = markup.split(markup.quoted("word " * 900))
    assert len(parts) == 3
    assert all(part.startswith("> word") for part in parts)


@given(st.lists(st.text("a *\\😀@", max_size=120), max_size=6))
def test_splitting_keeps_to_the_limit_and_loses_no_letter_and_no_escape(texts):
    lines = [markup.escape(text) for text in texts]
    parts = markup.split(lines, 25)
    assert all(0 < len(part.encode("utf-16-le")) <= 50 for part in parts)
    assert "".join("".join(parts).split()) == "".join("".join(lines).split())
    assert not any(re.search(r"[*\\]", re.sub(r"\\.", "", part)) for part in parts)
