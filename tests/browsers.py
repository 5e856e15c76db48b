"""How to launch a browser: one on PATH if there is one, or else Playwright's own."""

from shutil import which


def launch_options(name="chromium"):
    if name == "firefox":
        path = which("firefox-esr") or which("firefox")
        return {"channel": "moz-firefox", "executable_path": path} if path else {}
    path = which("chromium") or which("chromium-browser") or which("google-chrome")
    return {"executable_path": path} if path else {}
