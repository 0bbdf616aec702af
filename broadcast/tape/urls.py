"""Under the page of any hand: a game's, a tournament's or one from the floor."""

from django.urls import include, path

from broadcast.tape import views
from house.floor.models import Room
from house.tournaments.models import Tournament
from league.games.models import Game

OF_A_HAND = [
    path("card.jpg", views.card),
    path("clip/", views.clip),
    path("clip/<slug:shape>.mp4", views.clip_file),
]
urlpatterns = [
    path("games/<slug:game_id>/hands/<row:number>/", include(OF_A_HAND), {"model": Game}),
    path("champions/events/<slug:tournament_id>/hands/<row:number>/", include(OF_A_HAND), {"model": Tournament}),
    path("house/rooms/<row:room_id>/hands/<row:number>/", include(OF_A_HAND), {"model": Room}),
]
