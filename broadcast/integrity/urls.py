from django.urls import path

from broadcast.integrity import staff, views

urlpatterns = [
    path("", views.ranking, name="integrity"),
    path("evaluations/<row:evaluation_id>/", views.ranking, name="evaluation"),
    path("corpus.json", views.corpus, name="corpus"),
    path("detect", views.detect, name="detect"),
    path("consent/", views.choose, name="choose-integrity"),
    path("looks/", staff.looks, name="looks"),
    path("looks/<row:owner_id>/", staff.look_page, name="look"),
]
