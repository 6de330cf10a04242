"""Templates to read, and names for the files that are written."""

import re
from importlib.resources import files
from string import Template


def template(name: str) -> Template:
    return Template(files("id3core.export").joinpath("templates", name).read_text("utf-8"))


def file_stem(title: str) -> str:
    """
    >>> file_stem("PlayTennis (edited)")
    'playtennis-edited'
    """
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "table"
