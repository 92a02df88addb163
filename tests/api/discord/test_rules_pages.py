from api.discord.rules_pages import PAGE_LENGTH, rules_pages
from projections.messages import markup

TABLE = "Card | Worth | Note\n--|--:|--\n**Ace** | 11 | high \\| low\nTwo | 2 |"
ROWS = "- Card: **Ace** · Worth: 11 · Note: high | low\n- Card: **Two** · Worth: 2"


def test_what_discord_cannot_show_is_put_in_a_form_that_it_can():
    text = f"Title\n=====\n\n{TABLE}\n\n---\n\n##### Small\n\n~~~\na | b\n--|--\n~~~"
    assert rules_pages(text) == [f"# Title\n{ROWS}\n\n### Small\n```\na | b\n--|--\n```"]
    quoted = "\n".join(f"> {line}" for line in TABLE.splitlines())
    assert rules_pages(quoted) == ["\n".join(f"> {line}" for line in ROWS.splitlines())]


def test_a_table_is_not_cut_nor_parted_from_its_heading():
    filler = "x" * (PAGE_LENGTH - 70)
    assert rules_pages(f"{filler}\n\n## Cards\n\n{TABLE}") == [filler, f"## Cards\n{ROWS}"]


def test_what_is_longer_than_a_page_is_cut_into_parts_that_each_stand_alone():
    table = rules_pages(TABLE + "\nTen | 10 | plain" * 100)
    assert len(table) > 1
    assert all(line.startswith("- Card: **") for page in table for line in page.splitlines())
    code = rules_pages(markup.code_block("a line\n" * 500))
    assert [page.count("```") for page in code] == [2, 2]
    assert all(markup.length(page) <= PAGE_LENGTH for page in table + code)
