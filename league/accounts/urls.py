from django.contrib.auth.views import LogoutView
from django.urls import path

from league.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-out/", LogoutView.as_view(next_page="home"), name="sign-out"),
    path("password/", views.change_password, name="password"),
    path("dataset/", views.choose_dataset, name="choose-dataset"),
    path("tokens/<int:token_id>/revoke/", views.revoke, name="revoke"),
]
