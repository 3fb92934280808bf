"""Drift, feature selectors and the shortcut audit."""
