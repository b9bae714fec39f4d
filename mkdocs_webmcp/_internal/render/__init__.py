"""Turns a checked declaration into HTML."""
