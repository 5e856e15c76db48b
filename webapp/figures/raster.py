"""SVG to PNG and GIF. resvg holds the interpreter, so the server runs this as a process.

It reads a JSON list of SVG documents, and writes the picture.
"""

import json
import sys
from io import BytesIO

from PIL import Image
from resvg_py import svg_to_bytes

# The bundled font has little past this. Loading the system's fonts is slow, so it is done on need.
LAST_BUNDLED = "\u27ff"


def png(svg: str, zoom: float, fonts: str) -> bytes:
    is_covered = max(svg) <= LAST_BUNDLED and not any(
        "\u0530" <= each < "\u1e00" for each in set(svg)
    )
    return svg_to_bytes(svg, zoom=zoom, font_dirs=[fonts], skip_system_fonts=is_covered)


def gif(svgs: list[str], zoom: float, fonts: str, milliseconds: int) -> bytes:
    first, *rest = (
        Image.open(BytesIO(png(svg, zoom, fonts)))
        .convert("RGB")
        .quantize(64, Image.Quantize.FASTOCTREE)
        for svg in svgs
    )
    durations = [milliseconds] * len(rest) + [4 * milliseconds]
    first.save(
        file := BytesIO(), "GIF", save_all=True, append_images=rest, duration=durations, loop=0
    )
    return file.getvalue()


if __name__ == "__main__":
    job = json.load(sys.stdin.buffer)
    sys.stdout.buffer.write(gif(**job) if "svgs" in job else png(**job))
