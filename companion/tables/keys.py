"""Codes, which anyone may know, and keys, which only their holder does."""

import hashlib
import hmac
import re
import secrets

# No two look alike, and without vowels they spell nothing.
CODE_LETTERS = "CDFHJKMNPRTVWXY34679"
CODE_LENGTH = 8  # Tables from before version 2 have five.
GROUP_CODE_LENGTH = 16  # 69 bits: nobody types it, and nobody can guess it.
NOBODY = "nobody"  # in place of the hash of a key that has been ended
VACANT = "vacant"  # likewise, while the first device that asks may keep the score


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def in_fours(code: str) -> str:
    return f"{code[:4]}-{code[4:]}" if len(code) == CODE_LENGTH else code


def clean_code(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()


def new_key() -> str:
    return secrets.token_hex(16)


def derived_key(secret: str, form_token: str) -> str:
    """The same form from the same browser gives the same key, and so the same table."""
    return hmac.new(secret.encode(), form_token.encode(), "sha256").hexdigest()[:32]


def digest(key: str | bytes) -> str:
    # Keys are 128 random bits, so a fast hash is enough.
    return hashlib.sha256(key.encode() if isinstance(key, str) else key).hexdigest()


def same(one: str, other: str) -> bool:
    """In a time that tells nothing of either."""
    return hmac.compare_digest(digest(one), digest(other))
