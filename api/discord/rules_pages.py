"""A match's rules in the Markdown that Discord shows, in pages that end between blocks."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from projections.messages import markup

PAGE_LENGTH = 1800

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_SMALLEST_HEADING = 3


def rules_pages(text: str) -> list[str]:
    lines = _without_tables(text)
    blocks: list[str] = []
    headings: list[str] = []
    for node in SyntaxTreeNode(_MARKDOWN.parse("\n".join(lines))).children:
        if node.type == "heading":  # It stays with what follows it.
            level = min(int(node.tag[1]), _SMALLEST_HEADING)
            headings.append(f"{'#' * level} {' '.join(node.children[0].content.split())}")
        elif block := _block(node, lines):
            blocks += _unbroken(["", *headings, *block], len(headings) + 2)
            headings = []
    return markup.split([*blocks, *headings], PAGE_LENGTH)


def _unbroken(lines: list[str], at_least: int) -> list[str]:
    """All the lines joined if a page holds them, or else the first few."""
    for count in (len(lines), at_least):
        if markup.length(joined := "\n".join(lines[:count])) <= PAGE_LENGTH:
            return [joined, *lines[count:]]
    return lines


def _block(node: SyntaxTreeNode, lines: Sequence[str]) -> list[str]:
    if node.type in ("fence", "code_block"):
        return [markup.code_block(node.content.rstrip("\n"))]
    if node.type == "hr" or node.map is None:
        return []
    return "\n".join(lines[slice(*node.map)]).rstrip().split("\n")


def _without_tables(text: str) -> list[str]:
    """Each row becomes a line that names its columns, so it reads well on a phone and alone."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    tree = SyntaxTreeNode(_MARKDOWN.parse(text))
    for table in reversed([each for each in tree.walk() if each.type == "table"]):
        assert table.map is not None
        start, end = table.map
        margin = "".join(takewhile(" >".__contains__, lines[start + 1]))
        lines[start:end] = [f"{margin}- {each}" for each in _rows(table)]
    return lines


def _rows(table: SyntaxTreeNode) -> Iterator[str]:
    headings, *rows = (
        [cell.children[0].content for cell in each.children]
        for each in table.walk()
        if each.type == "tr"
    )
    if not rows:
        yield " · ".join(headings)
    for first, *rest in rows:
        cells = zip(headings, [first and f"**{first.strip('*')}**", *rest], strict=True)
        yield " · ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)
