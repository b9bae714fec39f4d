"""Finds what will misbehave, and wording that misleads agents."""
