"""`python -m tests.check_install SOURCE`: installed far from the checkout, does it serve it all?"""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import urlopen

import psutil

from tests.server import CHECKOUT, Server
from webapp.lessons.registry import LESSONS
from webapp.views.assets import load

PAGES = ["/", "/share", "/life", "/life.rle?gen=4", "/life/worksheet", "/tictactoe/tree"]
PAGES += [lesson.path + end for lesson in LESSONS for end in ("", ".json", "/worksheet")]

with tempfile.TemporaryDirectory() as folder:
    venv.create(folder, with_pip=True, symlinks=True)
    subprocess.run([Path(folder, "bin/pip"), "install", "--quiet", sys.argv[1]], check=True)
    with Server(command=[Path(folder, "bin/algoboard")], folder=folder) as server:
        home, *_ = [urlopen(server.url + page).read().decode() for page in PAGES]
        assets_url = server.url + re.search(r"/static/\w+/", home)[0]
        assets = load(CHECKOUT / "static")
        for name, asset in assets.items():
            assert urlopen(assets_url + name).read() == asset.content, name
        children = psutil.Process(server.pid).children()
    psutil.wait_procs(children, timeout=30)  # one that is still starting needs the folder
print(f"{sys.argv[1]} serves all {len(PAGES)} pages and {len(assets)} assets.")
