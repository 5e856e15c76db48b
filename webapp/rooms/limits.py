"""How much rooms will hold. Reaching a limit refuses what is new, and removes nothing."""

MAX_ROOMS = 1000
MAX_QUESTIONS = 2000  # in one room
MAX_SEATS = 1000  # that answer in one vote
MAX_ANSWER = 24_000  # characters, as sent
MAX_BOARD_SIDE = 100
MAX_BOARD_CELLS = 1000
MAX_STORE_BYTES = 512 * 2**20
KEPT_DAYS = 30  # after the teacher last used the room
