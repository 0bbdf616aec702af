from django.urls import path

from broadcast.seasons import events, rail, views

urlpatterns = [
    path("", rail.now_playing, name="champions"),
    path("seasons/", views.season_page, name="season"),
    path("seasons/<row:number>/", views.season_page, name="season"),
    path("seasons/<row:number>/final.jsonl", events.download_final, name="final-download"),
    path("pros/", views.pros, name="champions-pros"),
    path("hall/", views.hall, name="hall"),
    path("events/", events.listing, name="tournaments"),
    path("events/<slug:tournament_id>/", events.event_page, name="tournament"),
    path("events/<slug:tournament_id>/rail/", rail.rail_page, name="rail"),
    path("events/<slug:tournament_id>/rail/hand/", rail.hand_on_air, name="rail-hand"),
    path("events/<slug:tournament_id>/export/<slug:format>/", events.download, name="tournament-download"),
    path("events/<slug:tournament_id>/hands/<row:number>/", events.replay, name="tournament-replay"),
    path("events/<slug:tournament_id>/hands/<row:number>/deck/", events.deck_check),
]
