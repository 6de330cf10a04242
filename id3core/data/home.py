"""Where `app.py` and the datasets are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_CHECKOUT = _PACKAGE.parent

# A checkout has the app beside the package; a wheel carries it inside.
APP_FOLDER = _CHECKOUT if (_CHECKOUT / "datasets" / "catalog.toml").exists() else _PACKAGE / "app"
