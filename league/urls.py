from django.contrib import admin
from django.urls import include, path

from league.accounts.entry import enter
from league.accounts.views import few_tries
from league.server.health import healthz
from league.status.views import metrics, status_page

urlpatterns = [
    path("healthz", healthz),
    path("metrics", metrics, name="metrics"),
    path("staff/status/", status_page, name="status"),
    path("admin/enter/<int:user_id>/<token>/", enter, name="enter"),
    path("admin/login/", few_tries(admin.site.login)),
    path("admin/password_change/", few_tries(admin.site.admin_view(admin.site.password_change))),
    path("admin/", admin.site.urls),
    path("account/", include("league.accounts.urls")),
    path("api/", include("league.api.urls")),
    path("", include("school.urls")),
    path("", include("broadcast.urls")),
]
