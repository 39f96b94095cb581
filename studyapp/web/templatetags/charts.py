"""What a page needs so that plotly's script runs under the content policy."""

import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders

register = template.Library()


@register.simple_tag
@cache
def map_style_id() -> str:
    """plotly injects a style sheet for maps unless an element has its id, a hash that differs by version."""
    script = Path(str(finders.find("plotly/plotly.min.js"))).read_bytes()
    found = re.search(rb'getElementById\("([0-9a-f]{64})"\)', script)
    return found[1].decode() if found else ""
