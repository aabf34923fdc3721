"""What the games share. Pure: no Flask, SQL, wall clock or language."""
