from collections.abc import Callable
from functools import wraps
from typing import cast

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from engine.errors import InputError
from league.accounts import dataset, limits, tokens
from league.accounts.forms import SignUpForm, TokenForm
from league.accounts.models import Profile

View = Callable[[HttpRequest], HttpResponse]


def signed_in(request: HttpRequest) -> User:
    """For a view behind `login_required`."""
    return cast(User, request.user)


def few_tries(view: View) -> View:
    @wraps(view)
    def limited(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and (wait := limits.try_wait_s("password", request.META["REMOTE_ADDR"])):
            return render(request, "league/account/wait.html", {"wait": wait}, status=429)
        return view(request)

    return limited


@few_tries
def sign_in(request: HttpRequest) -> HttpResponse:
    context = {"sign_up": settings.LEAGUE_SIGN_UP}
    view = LoginView.as_view(template_name="league/account/sign_in.html", extra_context=context)
    return cast(HttpResponse, view(request))


@few_tries
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.LEAGUE_SIGN_UP:
        return render(request, "league/account/sign_up.html", status=403)
    form, onward = SignUpForm(request.POST or None), request.GET.get("next", "")
    if form.is_valid():
        login(request, form.save())
        return redirect(onward if onward[:1] == "/" and url_has_allowed_host_and_scheme(onward, None) else "account")
    return render(request, "league/account/sign_up.html", {"form": form})


@login_required
@few_tries
def change_password(request: HttpRequest) -> HttpResponse:
    """Staff who came in by a link have no old password to give."""
    first = {} if signed_in(request).has_usable_password() else {"form_class": SetPasswordForm}
    view = PasswordChangeView.as_view(
        template_name="league/account/password.html", success_url=reverse("account"), **first
    )
    return cast(HttpResponse, view(request))


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    owner, form, fresh = signed_in(request), TokenForm(request.POST or None), ""
    if form.is_valid():
        try:
            fresh = tokens.issue(owner, form.cleaned_data["name"])
        except InputError as error:
            form.add_error(None, str(error))
    context = {
        "form": form,
        "fresh": fresh,
        "tokens": owner.tokens.all(),
        "in_dataset": Profile.objects.filter(owner=owner, in_dataset=True).exists(),
    }
    return render(request, "league/account/account.html", context)


@login_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    signed_in(request).tokens.filter(id=token_id).delete()
    return redirect("account")


@login_required
@require_POST
def choose_dataset(request: HttpRequest) -> HttpResponse:
    dataset.choose(signed_in(request), request.POST.get("in_dataset") == "yes")
    return redirect("account")
