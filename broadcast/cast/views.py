from importlib.resources import files

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec.structs import replace

from engine.cards import HANDS
from engine.charts.chart import parse_chart
from engine.charts.spots import POSITIONS, PREFLOP_SITUATIONS, STACKS
from league.games import show
from league.minds.cast import Pro, cast


def cast_page(request: HttpRequest) -> HttpResponse:
    pros, game = cast(), show.featured()
    menus = {
        "pro": {key: pro.name for key, pro in reversed(pros.items())},
        "position": _worded(POSITIONS),
        "stack": dict(zip(STACKS, ("Up to 6 bb", "7 to 13 bb", "14 to 27 bb", "Over 27 bb"), strict=True)),
        "situation": _worded(PREFLOP_SITUATIONS),
    }
    defaults = {"pro": next(iter(menus["pro"])), "position": "button", "stack": "deep", "situation": "unopened"}
    chosen = {
        name: request.GET[name] if request.GET.get(name) in menu else defaults[name] for name, menu in menus.items()
    }
    page = (
        POSITIONS.index(chosen["position"]),
        STACKS.index(chosen["stack"]),
        PREFLOP_SITUATIONS.index(chosen["situation"]),
    )
    cells = (100 * parse_chart(pros[chosen["pro"]].chart_text()).preflop[page]).round().astype(int).tolist()
    seats = {seat.name: seat for seat in game.seats.all()} if game else {}
    context = {
        "pros": [(_public(pro), seats.get(pro.name)) for pro in pros.values()],
        "menus": [(name, menu, chosen[name]) for name, menu in menus.items()],
        "cells": [
            (hand, call, small + big, shove) for hand, (_, call, small, big, shove) in zip(HANDS, cells, strict=True)
        ],
    }
    return render(request, "broadcast/cast/cast.html", context)


def _public(pro: Pro) -> Pro:
    """The league's own personas are published with its code. An operator's are prompts, which stay with the house."""
    is_ours = files("league.minds") / "cast.toml" == settings.LEAGUE_CAST
    return pro if is_ours or not pro.persona else replace(pro, persona="Its persona is its author's own.")


def _worded(names: tuple[str, ...]) -> dict[str, str]:
    return {name: name.replace("_", " ").capitalize() for name in names}
