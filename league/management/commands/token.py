from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User

from engine.errors import InputError
from league.accounts import tokens
from league.accounts.entry import HOST, check_name, staff_account
from league.terminal.command import LeagueCommand, asides, console


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("verb", choices=["create", "revoke"], help="`revoke` ends every token of the owner's")
        parser.add_argument("name", help="the owner; `create` makes the account if it is new")

    def run(self, verb: str, name: str, **_: Any) -> dict[str, Any]:
        owner = User.objects.filter(username__iexact=name).first()
        if verb == "create":
            owner = owner or new_owner(name)
            return {"owner": owner.username, "token": tokens.issue(owner, "From the command line")}
        if owner is None:
            raise InputError(f"There is no owner called {name!r}.")
        return {"owner": owner.username, "revoked": owner.tokens.all().delete()[0]}

    def show(self, result: dict[str, Any]) -> None:
        if "token" in result:
            asides.print("Send it as `Authorization: Bearer TOKEN`. It is not shown again.")
        console.print(result.get("token") or f"Tokens revoked: {result['revoked']}.", soft_wrap=True)


def new_owner(name: str) -> User:
    check_name(name)
    return staff_account(HOST) if name.lower() == HOST else User.objects.create_user(name)
