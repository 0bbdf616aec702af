from typing import Any

from django import template
from django.contrib.auth.models import User

from house.integrity.consent import WORDING

register = template.Library()


@register.inclusion_tag("broadcast/integrity/consent.html")
def integrity_consent(owner: User) -> dict[str, Any]:
    return {"wording": WORDING, "consent": owner.consents.filter(withdrawn_at=None).first()}
