from django.urls import path

from broadcast.station import views

urlpatterns = [
    path("guide/", views.guide_page, name="guide"),
    path("guide/all.ics", views.feed, {"format": "ics"}, name="guide-ics"),
    path("guide/shows.ics", views.feed, {"format": "ics", "shows_only": True}, name="guide-shows-ics"),
    path("guide/xmltv.xml", views.feed, {"format": "xmltv"}, name="guide-xmltv"),
    path("station/", views.station_page, name="station"),
]
