"""The application factory, and what every reply has in common."""

from pathlib import Path

from flask import Flask, Response
from flask_compress import Compress
from jinja2 import StrictUndefined

from webapp.views import assets, game_tree, lessons, sandbox, site

PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

# No frame-ancestors: course pages embed us, and there is no account or session to hijack.
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; object-src 'none'"
MAX_REQUEST_BYTES = 20 * 2**20


def create_app(room_url: str | None = None) -> Flask:
    """`room_url` is where other devices reach this server, if they can."""
    app = Flask(__name__, root_path=str(ROOT), static_folder=None)
    app.config.update(
        ROOM_URL=room_url,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        COMPRESS_LEVEL=4,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.add_extension("jinja2.ext.do")
    Compress(app)
    assets.serve(app, ROOT / "static")
    for feature in site, lessons, game_tree, sandbox:
        app.register_blueprint(feature.blueprint)
    app.after_request(add_common_headers)
    return app


def warm_up(app: Flask) -> None:
    """Do now what the first students would otherwise wait for."""
    sandbox.warm_up()
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)


def add_common_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    # One address has a page and fragments; without this, Back could show a bare fragment.
    response.headers["Vary"] = "HX-Request-Type, HX-Target"
    return response
