"""Lesson plans: Markdown in which a heading starts a slide, and a link puts a figure on it."""

from pathlib import Path

# In the order of their file names, whose leading numbers are left out of their addresses.
BUILT_IN = {
    path.stem.partition("-")[2]: path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).parent.glob("*.md"))
}
