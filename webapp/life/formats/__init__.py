"""Pattern files: RLE, plaintext, Life 1.05, Life 1.06 and macrocell in; RLE and plaintext out."""

from .plaintext import write_plaintext
from .reading import read_pattern
from .rle import rle_body, write_rle

__all__ = ["read_pattern", "rle_body", "write_plaintext", "write_rle"]
