"""Thin adapters from a site builder to the build."""
