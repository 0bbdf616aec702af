from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import path

from broadcast.remote import views


def for_staff(request: HttpRequest) -> HttpResponse:
    if request.user.is_active and request.user.is_staff:
        return views.remote(request)
    return views.turned_away(request, redirect_to_login(request.path, "admin:login"))


urlpatterns = [path("", for_staff, name="remote")]
