"""The hidden fields by which a form names the state that it started from (`studyapp.core.stale`)."""

import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from studyapp.core.stale import fingerprint

register = template.Library()

_HIDDEN = '<input type="hidden" name="{}" value="{}">'


@register.simple_tag
def seen(state: object, of: object = "") -> SafeString:
    return format_html(_HIDDEN, f"seen-{of}" if of else "seen", fingerprint(state))


@register.simple_tag
def operation() -> SafeString:
    return format_html(_HIDDEN, "operation", secrets.token_urlsafe())
