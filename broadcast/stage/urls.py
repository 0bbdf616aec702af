from django.urls import path

from broadcast.stage import views
from broadcast.stage.live import StageOverlay

urlpatterns = [
    path("overlay/stage/", views.live),
    path("games/<slug:game_id>/overlay/stage/", views.live),
    path("games/<slug:game_id>/hands/<int:number>/stage/", views.game_hand, name="stage-replay"),
    path("champions/events/<slug:tournament_id>/hands/<int:number>/stage/", views.event_hand),
]

sockets = [
    path("ws/stage/", StageOverlay.as_asgi(), {"scene": "table"}),
    path("ws/stage/<slug:game_id>/", StageOverlay.as_asgi(), {"scene": "table"}),
]
