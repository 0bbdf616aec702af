from django.urls import path

from broadcast.show import reading, views

urlpatterns = [
    path("", views.nights, name="nights"),
    path("<int:show_id>/", views.night, name="night"),
    path("overlay/lessons/<int:lesson_id>/<path:pro>/", reading.reading, name="reading"),
]
