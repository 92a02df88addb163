"""Small turns of phrase for reasons and notices."""

from collections.abc import Iterable
from decimal import Decimal


def listing(names: Iterable[str], joiner: str = "and") -> str:
    """`Ada`, `Ada and Bo`, `Ada, Bo and Cy`; `nobody` for none."""
    *rest, last = list(names) or ["nobody"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if abs(count) == 1 else f"{count} {noun}s"


def plain(amount: Decimal | float) -> str:
    """`3`, `-2.5`, `100`: no trailing zeros and no exponent."""
    return f"{Decimal(str(amount)).normalize() + 0:f}"


def signed(amount: Decimal | float) -> str:
    return f"+{plain(amount)}" if amount > 0 else plain(amount)
