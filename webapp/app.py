"""The application factory, and what every reply has in common."""

from pathlib import Path

from flask import Flask, Response
from flask_compress import Compress
from jinja2 import StrictUndefined

from webapp.server.guards import MAX_BODY_BYTES, BoundedRequest, Guards
from webapp.server.warmup import warm_up
from webapp.views import assets, check, game_tree, intro, lessons, plans, rooms, sandbox, site

PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

# No frame-ancestors: course pages embed us, and there is no account or session to hijack.
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; object-src 'none'"
SECURITY_HEADERS = {"Content-Security-Policy": POLICY, "X-Content-Type-Options": "nosniff"}


def create_app(room_url: str | None = None, private_host: str | None = None) -> Flask:
    """`room_url` is where other devices reach this server, if they can.

    With a `private_host`, it refuses every Host but that one and this computer's usual names.
    """
    app = build_app(room_url, private_host)
    warm_up(app)
    return app


def build_app(room_url: str | None, private_host: str | None) -> Flask:
    app = Flask(__name__, root_path=str(ROOT), static_folder=None)
    app.request_class = BoundedRequest
    app.config.update(
        ROOM_URL=room_url,
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_BODY_BYTES,
        COMPRESS_LEVEL=4,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,  # no reply has an ETag
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.add_extension("jinja2.ext.do")
    Compress(app)
    assets.serve(app, ROOT / "static", SECURITY_HEADERS)
    for feature in site, lessons, check, game_tree, sandbox, intro, plans, rooms:
        app.register_blueprint(feature.blueprint)
    app.after_request(add_common_headers)
    app.wsgi_app = Guards(app.wsgi_app, private_host)  # type: ignore[method-assign]
    return app


def add_common_headers(response: Response) -> Response:
    for name, value in SECURITY_HEADERS.items():
        response.headers.setdefault(name, value)
    # One address has a page and fragments; without this, Back could show a bare fragment.
    response.headers["Vary"] = "HX-Request-Type, HX-Target"
    return response
