"""How much the sandbox will take on. Each limit is stated here and nowhere else."""

MAX_FILE_BYTES = 8 * 2**20
MAX_FILE_SIZE = f"{MAX_FILE_BYTES // 2**20} MiB"
MAX_CELLS = 1_000_000
MAX_PARTS = 400_000  # blocks in a Life 1.05 file, or lines in a macrocell file
MAX_SIDE = 8192
MAX_RULE_LENGTH = 300  # every letter of every count, twice over, is shorter
MAX_LESSON_SIDE = 30  # of a board that a lesson steps through
MAX_GENERATION = 10**15
MAX_IDENTIFY_GENERATIONS = 2000
# Even after the longest jump, a browser's numbers hold such a coordinate exactly.
MAX_COORDINATE = 4 * 10**15
JUMP_SECONDS = 5.0
# With its index, and a second heap while garbage is collected, a jump stays under 512 MB.
MAX_HEAP_BYTES = 128 * 2**20
