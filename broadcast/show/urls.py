from django.urls import path

from broadcast.show import views

urlpatterns = [
    path("", views.nights, name="nights"),
    path("<int:show_id>/", views.night, name="night"),
]
