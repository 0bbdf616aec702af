from django import forms
from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from broadcast.query import PAGE
from house.integrity import reviews
from house.integrity.look import CAUTION, STRETCH
from house.integrity.models import Look
from league.accounts.views import signed_in


class FindingForm(forms.Form):
    reason = forms.CharField(max_length=1000, widget=forms.Textarea({"rows": 3}), label="Your reasons")
    finding = forms.ChoiceField(choices=[("person", ""), ("automated", "")])


@never_cache
@staff_member_required
@permission_required("house.view_look", raise_exception=True)
def looks(request: HttpRequest) -> HttpResponse:
    taken = Look.objects.select_related("owner").prefetch_related("owner__findings")
    page = Paginator(taken.order_by(F("risk").desc(nulls_last=True), "pk"), PAGE).get_page(request.GET.get("page"))
    return render(request, "broadcast/integrity/looks.html", {"page": page, "stretch": STRETCH, "caution": CAUTION})


@never_cache
@staff_member_required
@permission_required("house.view_look", raise_exception=True)
def look_page(request: HttpRequest, owner_id: int) -> HttpResponse:
    look, form = get_object_or_404(Look, pk=owner_id), FindingForm(request.POST or None)
    if form.is_valid():
        if not request.user.has_perm("house.add_finding"):
            raise PermissionDenied
        automated = form.cleaned_data["finding"] == "automated"
        reviews.decide(look.owner, automated, form.cleaned_data["reason"], signed_in(request))
        return redirect(look)
    most = max((count for _, count in look.report["sizes"]), default=1)
    context = {"look": look, "report": look.report, "form": form, "stretch": STRETCH, "most": most}
    return render(request, "broadcast/integrity/look.html", context | {"caution": CAUTION})
