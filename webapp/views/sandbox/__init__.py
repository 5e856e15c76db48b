"""The Life sandbox's routes. Each module adds its own to the one blueprint."""

from . import commands, documents, frames, page, panels, pictures, pieces
from .routing import blueprint

__all__ = ["blueprint", "commands", "documents", "frames", "page", "panels", "pictures", "pieces"]
