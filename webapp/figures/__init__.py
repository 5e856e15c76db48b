"""Typed figures. Each takes state and layers, works out its geometry, and gives SVG.

Colours and line styles are classes, which static/css/drawing.css defines for pages and pictures.
"""
