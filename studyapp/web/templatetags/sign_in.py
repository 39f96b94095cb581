from typing import Any

from django import template
from django.conf import settings

register = template.Library()


@register.inclusion_tag("visitors/other_ways_in.html")
def other_ways_in(destination: str = "") -> dict[str, Any]:
    """Offer the identity provider and the reset by mail, where they are configured."""
    return {"provider": settings.OIDC.get("name"), "mail": settings.MAIL_ENABLED, "destination": destination}
