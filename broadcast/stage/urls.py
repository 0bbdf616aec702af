from django.urls import path

from broadcast.stage import views
from broadcast.stage.live import StageViewer

urlpatterns = [
    path("overlay/stage/", views.live, name="stage-live"),
    path("games/<slug:game_id>/overlay/stage/", views.live, name="stage-live"),
    path("games/<slug:game_id>/hands/<int:number>/stage/", views.game_hand, name="stage-replay"),
    path("champions/events/<slug:tournament_id>/hands/<int:number>/stage/", views.event_hand, name="stage-event"),
]

sockets = [
    path("ws/stage/featured/", StageViewer.as_asgi()),
    path("ws/stage/<slug:game_id>/", StageViewer.as_asgi()),
]
