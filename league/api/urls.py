from django.conf import settings
from django.urls import include, path, re_path
from django.utils.module_loading import import_string
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView

from league.api.guards import no_such_path
from league.api.rest import routes

operations = [operation for listed in settings.API_OPERATIONS for operation in import_string(listed)]

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerView.as_view(url_name="schema"), name="api-docs"),
    path("v1/", include(routes(operations))),
    re_path("^v1/", no_such_path),
]
