from django.contrib import admin
from django.urls import include, path

from league.accounts.entry import enter
from league.server.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("admin/enter/<int:user_id>/<token>/", enter, name="enter"),
    path("admin/", admin.site.urls),
    path("account/", include("league.accounts.urls")),
    path("api/", include("league.api.urls")),
    path("", include("school.urls")),
    path("", include("broadcast.urls")),
]
