"""One-time codes that people type into Discord."""

import base64
import hashlib

from application.accounts.access import token_hash
from application.ports import Entropy


def new_code(entropy: Entropy) -> str:
    letters = base64.b32encode(hashlib.sha256(entropy.secret().encode()).digest())
    return "-".join(letters[start : start + 4].decode() for start in (0, 4, 8))


def hashed_code(code: str) -> str:
    return token_hash("".join(letter for letter in code.upper() if letter.isalnum()))
