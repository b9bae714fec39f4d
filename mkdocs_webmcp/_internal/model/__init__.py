"""What a declaration may say, and the checks on it."""
