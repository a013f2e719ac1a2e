"""People: signing in, the first admin, and passwords."""
