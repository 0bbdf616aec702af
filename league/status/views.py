from django.conf import settings
from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from league.accounts import limits, tokens
from league.status.metrics import Gauges
from league.status.vitals import vitals


@staff_member_required
@never_cache
def status_page(request: HttpRequest) -> HttpResponse:
    context = {"now": vitals(), "cap": settings.LEAGUE_DAILY_TOKENS, "cluster": settings.CLUSTER}
    return render(request, "league/status.html", context)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    caller = tokens.bearer(request.headers.get("Authorization", "")) or request.user.pk
    if not User.objects.filter(pk=caller or 0, is_staff=True).exists():
        refusal = "Send a staff member's token: `league token create NAME` makes one.\n"
        if wait_s := limits.try_wait_s("token", request.META["REMOTE_ADDR"]):
            return HttpResponse(refusal, "text/plain", 429, headers={"Retry-After": str(wait_s)})
        return HttpResponse(refusal, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(Gauges()), CONTENT_TYPE_LATEST)
