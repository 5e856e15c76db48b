"""Thin blueprints: parse the request, call, render."""
