"""The compiled component, and one fresh instance of it. All that needs wasmtime is here."""

import sys
from pathlib import Path

from wasmtime import Store, Trap, WasmtimeError
from wasmtime.component import Component, Linker

from webapp.runner import limits
from webapp.runner.build import new_engine


class Machine:
    def __init__(self, path: Path) -> None:
        self.engine = new_engine()
        # Elsewhere, instances share a mapped file's pages. On Windows each is a copy in any case.
        if sys.platform == "win32":
            self.component = Component.deserialize(self.engine, path.read_bytes())
        else:
            self.component = Component.deserialize_file(self.engine, str(path))
        self.linker = Linker(self.engine)  # empty: the guest is given nothing

    def instance(self) -> "Instance":
        return Instance(self)


class Instance:
    def __init__(self, machine: Machine) -> None:
        self.store = Store(machine.engine)
        self.store.set_limits(memory_size=limits.MAX_MEMORY_BYTES)
        self.store.set_fuel(limits.MAX_FUEL)
        function = machine.linker.instantiate(self.store, machine.component).get_func(
            self.store, "run"
        )
        assert function
        self.function = function

    def call(self, request: str, fuel: int) -> tuple[str, str | None, int]:
        """The reply, or else the limit that stopped it for good; and the fuel that it used."""
        self.store.set_fuel(fuel)
        reply, limit = "", None
        try:
            reply = self.function(self.store, request)
            self.function.post_return(self.store)
        except (Trap, WasmtimeError) as trap:
            if not self.store.get_fuel():
                limit = limits.TOO_LONG
            else:
                limit = limits.TOO_DEEP if "stack exhausted" in str(trap) else limits.NO_SYSTEM
        return reply, limit, fuel - self.store.get_fuel()

    def close(self) -> None:
        self.store.close()
