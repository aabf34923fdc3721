"""How long the seeded random tests search."""

import os

EFFORT = 3 if os.environ.get("CI") else 1
