from django.urls import path, register_converter
from django.urls.converters import IntConverter

from broadcast.house import challengers, felt, floor, ledger, pit, residents, rooms


class RowNumber(IntConverter):
    regex = "[0-9]{1,15}"


register_converter(RowNumber, "row")

urlpatterns = [
    path("", floor.from_above, name="floor"),
    path("felt/", felt.felt_part, name="felt"),
    path("lobby/", floor.lobby, name="floor-lobby"),
    path("rooms/<row:room_id>/", rooms.room_page, name="floor-room"),
    path("rooms/<row:room_id>/hands/<row:number>/", rooms.replay),
    path("rooms/<row:room_id>/hands/<row:number>/deck/", rooms.deck_check),
    path("residents/", residents.roll, name="residents"),
    path("residents/<row:resident_id>/", residents.resident_page, name="resident"),
    path("ledger/", ledger.explorer, name="ledger"),
    path("ledger/<row:seq>/", ledger.entry_page, name="entry"),
    path("pit/", pit.pit_report, name="pit"),
    path("pit/<row:run_id>/", pit.run_page, name="pit-run"),
    path("challengers/", challengers.challengers, name="challengers"),
    path("challengers/kit/<slug:name>.toml", challengers.kit, name="challenger-kit"),
    path("challengers/editor/", challengers.editor, name="challenger-editor"),
    path("challengers/preview/", challengers.preview, name="challenger-preview"),
    path("challengers/draft/", challengers.download_draft, name="challenger-draft"),
    path("challengers/enter/", challengers.enter, name="challenger-enter"),
    path("challengers/<row:challenger_id>/", challengers.challenger_page, name="challenger"),
    path("challengers/<row:challenger_id>/chart.toml", challengers.published_chart, name="challenger-chart"),
]
