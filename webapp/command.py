"""The `algoboard` command. Each action imports what it needs, so that --help is quick."""

import argparse
import os
import signal


def parse_arguments(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="algoboard", description="Serve the playground.")
    parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
    parser.add_argument("--host", help="the address to listen on; default: this computer only")
    parser.add_argument("--share", action="store_true", help="let the room's devices connect")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(action=serve)
    return parser.parse_args(arguments)


def port_number(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise argparse.ArgumentTypeError("the port must be from 1 to 65535")
    return int(text)


def serve(options: argparse.Namespace) -> None:
    # An orderly exit would wait for every running job, and the server holds nothing unsaved.
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))
    from webapp.server.running import run

    run(options.host, options.port, options.share, open_browser=not options.no_browser)


def main() -> None:
    options = parse_arguments()
    options.action(options)
