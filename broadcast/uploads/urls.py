from django.urls import path

from broadcast.uploads import gallery, views

urlpatterns = [
    path("videos/", gallery.gallery, name="videos"),
    path("videos/shorts/", gallery.gallery, {"shelf": "shorts"}, name="shorts"),
    path("videos/<slug:video_id>/", gallery.watch, name="watch"),
    path("videos/<slug:video_id>/<str:name>", gallery.file, name="video-file"),
    path("uploads/", views.desk_page, name="uploads"),
    path("uploads/sent/", views.desk_page, {"sent": True}, name="uploads-sent"),
    path("uploads/connect/", views.connect, name="uploads-connect"),
    path("uploads/connected/", views.connected, name="uploads-connected"),
    path("uploads/disconnect/", views.disconnect, name="uploads-disconnect"),
    path("uploads/<slug:video_id>/", views.video_page, name="upload"),
]
