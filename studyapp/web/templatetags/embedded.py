"""Static files sent inside a page, for one that must work after a single request.

The Content Security Policy names each by its hash, so nothing else that is inline can run.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from studyapp.web.content_policy import allow_inline

register = template.Library()

_IMPORT = re.compile(r'^import \{[\w$, ]+\} from "(\./[\w.-]+)";\n', re.MULTILINE)


@register.simple_tag(takes_context=True)
def embedded_style(context: template.RequestContext, name: str) -> SafeString:
    source = _read(name)
    allow_inline(context.request, "style-src", source)
    return format_html("<style>{}</style>", source)


@register.simple_tag(takes_context=True)
def embedded_module(context: template.RequestContext, name: str) -> SafeString:
    source = _joined(name)
    allow_inline(context.request, "script-src", source)
    return format_html('<script type="module" blocking="render">{}</script>', source)


@register.simple_tag
def embedded_picture(name: str) -> SafeString:
    return format_html('<span aria-hidden="true">{}</span>', _read(name))


@cache
def _joined(name: str) -> SafeString:
    """A module after all that it imports. They share one scope, so their top-level names must differ."""
    return mark_safe("".join(_IMPORT.sub("", _read(each)) for each in dict.fromkeys(_with_imports(name))))


def _with_imports(name: str) -> Iterator[str]:
    for imported in _IMPORT.findall(_read(name)):
        yield from _with_imports(posixpath.normpath(posixpath.join(name, "..", imported)))
    yield name


@cache
def _read(name: str) -> SafeString:
    return mark_safe(Path(f"{settings.ASSETS_DIR}/static/{name}").read_text("utf-8"))
