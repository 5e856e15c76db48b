"""What one program may use, and the sentence for each limit. Fuel counts machine instructions."""

MAX_CODE_BYTES = 20 * 1024
MAX_INPUT_BYTES = 20 * 1024
MAX_OUTPUT = 50_000  # characters
MAX_MEMORY_BYTES = 128 * 2**20
MAX_DEPTH = 1000  # of calls; through functools.cache, the stack holds a few less
MAX_STEPS = 50_000
MAX_REPLY_BYTES = 8 * 2**20
MAX_ANSWER = 20_000  # characters of JSON; a longer one is cut short, and so is wrong
MAX_FUEL = 4 * 10**9  # for the program itself; recording it may take more

TOO_MUCH_CODE = f"This is more than {MAX_CODE_BYTES // 1024} KB of code, which is the limit."
TOO_MUCH_INPUT = f"This is more than {MAX_INPUT_BYTES // 1024} KB of input, which is the limit."
TOO_MUCH_OUTPUT = f"It printed more than {MAX_OUTPUT:,} characters, which is the limit."
TOO_MUCH_MEMORY = (
    f"It needs more than {MAX_MEMORY_BYTES // 2**20} MB of memory, which is the limit."
)
TOO_DEEP = (
    f"Its calls went too deep: the limit is about {MAX_DEPTH:,}. "
    "Does the recursion reach a base case?"
)
TOO_LONG = (
    f"It was still running after {MAX_FUEL // 10**9} billion machine instructions, which is the "
    "limit. Look for a loop that never ends, or a recursion that repeats its work."
)
OUT_OF_FUEL = f"it passed the limit of {MAX_FUEL // 10**9} billion machine instructions."
TOO_MUCH_DATA = f"Its record would pass {MAX_REPLY_BYTES // 2**20} MB, which is the limit."
NO_SYSTEM = "It tried to use the computer itself. Code here has no files, network or clock."
UNREADABLE = "What it did could not be recorded."
