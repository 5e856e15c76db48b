"""The inner loops of the file formats, compiled."""

from ..formats import runs
from .native import Bytes, FixedBytes, Numbers, Records, compile_as, helper

helper(runs.starts_line)
helper(runs.put_run)
decode = compile_as(runs.decode, [FixedBytes, FixedBytes, Records, tuple[int, int, int, int, int]])
encode = compile_as(runs.encode, [Records, Numbers, int, int, Bytes, int])
