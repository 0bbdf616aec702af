"""Staff approve labs and close the challengers' season. They see no key, sealed chart or salt."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from house.challengers.season import close_season
from house.integrity import admin as integrity  # noqa: F401
from house.labs import registry
from house.models import Challenger, Lab
from house.seasons import admin as seasons  # noqa: F401
from league.admin import ReadOnly


class Guests(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    def has_manage_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"house.change_{self.opts.model_name}")


@admin.register(Lab)
class Labs(Guests):
    list_display = ["name", "owner", "url", "model", "state", "stalled"]
    fields = ["name", "owner", "url", "model", "state", "stalled", "registered_at", "seal", "book_grade", "grade"]
    actions = ["approve", "resume", "withdraw"]

    @admin.action(description="Approve: the league will call these addresses", permissions=["manage"])
    def approve(self, request: HttpRequest, labs: QuerySet[Lab]) -> None:
        for lab in labs:
            registry.approve(lab.id)

    @admin.action(description="Resume a stalled onboarding", permissions=["manage"])
    def resume(self, request: HttpRequest, labs: QuerySet[Lab]) -> None:
        for lab in labs:
            registry.resume(lab.id)

    @admin.action(description="Withdraw, and erase the key", permissions=["manage"])
    def withdraw(self, request: HttpRequest, labs: QuerySet[Lab]) -> None:
        for lab in labs:
            registry.withdraw(lab.id)


@admin.register(Challenger)
class Challengers(Guests):
    list_display = ["name", "owner", "state", "entered_at"]
    fields = ["name", "owner", "state", "entered_at", "seal", "grade"]
    actions = ["publish"]

    @admin.action(description="Close the season: publish every challenger's ranges", permissions=["manage"])
    def publish(self, request: HttpRequest, _selected: QuerySet[Challenger]) -> None:
        self.message_user(request, f"Published: {', '.join(close_season()) or 'nobody'}.")
