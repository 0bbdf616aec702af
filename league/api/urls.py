from django.conf import settings
from django.urls import include, path, re_path
from django.utils.module_loading import import_string
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.authentication import SessionAuthentication

from league.api.guards import no_such_path
from league.api.rest import routes

operations = [operation for listed in settings.API_OPERATIONS for operation in import_string(listed)]
# The page is signed in as the rest of the site is, so that its masthead is right.
docs = SpectacularSwaggerSplitView.as_view(
    template_name="league/api_docs.html", authentication_classes=[SessionAuthentication]
)

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", docs, name="api-docs"),
    path("v1/", include(routes(operations))),
    re_path("^v1/", no_such_path),
]
