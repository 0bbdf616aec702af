from channels.auth import AuthMiddlewareStack
from django.urls import include, path

from broadcast.cast import views as cast
from broadcast.play import views as play
from broadcast.play.sockets import Player
from broadcast.record import views as record
from broadcast.replay import views as replay
from broadcast.rooms import views as rooms
from broadcast.stage import urls as stage
from broadcast.table import views as table
from broadcast.table.sockets import Viewer

urlpatterns = [
    path("", table.home, name="home"),
    *stage.urlpatterns,
    path("", include("broadcast.overlay.urls")),
    path("house/", include("broadcast.house.urls")),
    path("house/integrity/", include("broadcast.integrity.urls")),
    path("champions/", include("broadcast.seasons.urls")),
    path("shows/", include("broadcast.show.urls")),
    path("remote/", include("broadcast.remote.urls")),
    path("", include("broadcast.tape.urls")),
    path("", include("broadcast.station.urls")),
    path("", include("broadcast.uploads.urls")),
    path("cast/", cast.cast_page, name="cast"),
    path("hands/", record.hands, name="hands"),
    path("games/", record.games, name="games"),
    path("games/<slug:game_id>/", record.game_page, name="game"),
    path("games/<slug:game_id>/export/<slug:format>/", record.download, name="download"),
    path("games/<slug:game_id>/hands/<int:number>/", replay.replay, name="replay"),
    path("games/<slug:game_id>/hands/<int:number>/ghost/<int:ghost>/", replay.replay, name="ghost"),
    path("games/<slug:game_id>/hands/<int:number>/deck/", replay.deck_check, name="deck"),
    path("rooms/", rooms.rooms, name="rooms"),
    path("rooms/<slug:room_id>/", rooms.room_page, name="room"),
    path("rooms/<slug:room_id>/sit/", rooms.take_seat, name="take-seat"),
    path("play/", play.choose, name="play"),
    path("play/<slug:game_id>/", play.seat_page, name="seat"),
    path("play/<slug:game_id>/act/", play.act, name="act"),
    path("play/<slug:game_id>/leave/", play.leave, name="leave"),
    path("play/<slug:game_id>/report/", play.report_page, name="report"),
]

sockets = [
    *stage.sockets,
    path("ws/featured/", Viewer.as_asgi()),
    path("ws/games/<slug:game_id>/", Viewer.as_asgi()),
    path("ws/play/<slug:game_id>/", AuthMiddlewareStack(Player.as_asgi())),
]
