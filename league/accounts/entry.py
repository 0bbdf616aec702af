"""The way into the admin: a link printed in the operator's terminal, good for one use. There is no default password."""

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from engine.errors import InputError
from league.accounts import limits

HOST = "host"


def check_name(username: str) -> None:
    try:
        User(username=username).clean_fields(exclude=["password"])
    except ValidationError:
        raise InputError("An account's name is 1 to 150 letters, digits and @ . + - _") from None


def staff_account(username: str) -> User:
    check_name(username)
    user = User.objects.filter(username=username).first() or User.objects.create_superuser(username)
    if not user.is_staff:  # Anyone may have signed up under that name.
        raise InputError(f"{username} is an owner's account. Choose a new name, or make them staff in the admin.")
    return user


def entry_path(username: str = HOST) -> str:
    """The token covers the time of the last sign-in, so using the link ends it."""
    user = staff_account(username)
    return reverse("enter", args=[user.pk, default_token_generator.make_token(user)])


def nobody_has_entered() -> bool:
    return not User.objects.filter(is_staff=True, last_login__isnull=False).exists()


def enter(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    if wait := limits.try_wait_s("link", request.META["REMOTE_ADDR"]):
        return render(request, "league/account/wait.html", {"wait": wait}, status=429)
    user = User.objects.filter(pk=user_id, is_active=True, is_staff=True).first()
    if not user or not default_token_generator.check_token(user, token):
        return render(request, "league/link_used.html", status=403)
    login(request, user)
    return redirect("admin:index")
