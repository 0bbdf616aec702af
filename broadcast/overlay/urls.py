from django.urls import path

from broadcast.overlay import views
from broadcast.overlay.sockets import Overlay

urlpatterns = [
    path("overlay/", views.table_alone),
    path("overlay/programme/", views.scene, name="programme"),
    path("overlay/<slug:name>/", views.scene, name="scene"),
    path("games/<slug:game_id>/overlay/", views.table_alone),
]

sockets = [
    path("ws/overlay/", Overlay.as_asgi()),
    path("ws/overlay/<slug:scene>/", Overlay.as_asgi()),
    path("ws/overlay/table/<slug:game_id>/", Overlay.as_asgi(), {"scene": "table"}),
]
