"""Ask the room: the teacher's page, and a student's seat."""

from . import seat, teacher  # noqa: F401  (each adds its routes)
from .routing import blueprint

__all__ = ["blueprint"]
