"""The `algoboard` command. Each action imports what it needs, so that --help is quick."""

import argparse
import os
import signal
from pathlib import Path

from webapp import scratch


def parse_arguments(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="algoboard", description="Serve the playground.")
    parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
    parser.add_argument("--host", help="the address to listen on; default: this computer only")
    parser.add_argument("--share", action="store_true", help="let the room's devices connect")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(action=serve)
    about = "Check every .py file in a folder against a lesson's exercise."
    homework = parser.add_subparsers().add_parser("check", help=about, description=about)
    homework.add_argument("lesson", help="such as rotate/vector")
    homework.add_argument("folder", type=Path)
    homework.add_argument("--csv", type=Path, metavar="FILE", help="also write a spreadsheet")
    homework.add_argument("--url", default="http://127.0.0.1:8000", help="how its links start")
    homework.set_defaults(action=check)
    return parser.parse_args(arguments)


def port_number(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise argparse.ArgumentTypeError("the port must be from 1 to 65535")
    return int(text)


def stop(*_: object) -> None:
    """An orderly exit would wait for every running job, and the server holds nothing unsaved."""
    scratch.remove_folders()
    os._exit(0)


def serve(options: argparse.Namespace) -> None:
    signal.signal(signal.SIGINT, stop)
    from webapp.server.running import run

    run(options.host, options.port, options.share, open_browser=not options.no_browser)


def check(options: argparse.Namespace) -> None:
    from webapp.homework import check_folder

    check_folder(options.lesson, options.folder, options.csv, options.url)


def main() -> None:
    options = parse_arguments()
    options.action(options)
