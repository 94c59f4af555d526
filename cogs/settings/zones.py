"""Offers and takes time zones, as people type them."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.ui.actions import Action
from bot.ui.message import Form, TextBox
from bot.ui.notices import Offer, Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup
from bot.ui.text.viewer import Viewer
from engine.text import clip
from engine.zones import Place, find_zone, search_zones

CHOOSE_ZONE = Action("zone")
SUBMIT_ZONE = Action("submitzone")
ZONE_BOX = "zone"

_MOST_OFFERS = 5
_LONGEST_TYPED = 100
_LONGEST_NAME = 70  # with the time, it fits a button


def local_clock(zone: str, now: int) -> Markup:
    return Markup(f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}")


def zone_name(zone: str) -> str:
    """Names a zone as people know it: Etc/GMT-2 is two hours ahead, so it is shown as UTC+2."""
    return search_zones(zone)[0].name if zone.startswith("Etc/") else zone


def place_label(place: Place, now: int) -> str:
    return f"{clip(place.name, _LONGEST_NAME)} · {local_clock(place.zone, now)}"


def zone_form(on_submit: Action, viewer: Viewer) -> Form:
    return Form(
        on_submit.on(),
        viewer.say("Time zone"),
        viewer.say("The daily word changes at midnight there."),
        (TextBox(ZONE_BOX, viewer.say("A city, a country, or an offset like UTC+2"), _LONGEST_TYPED),),
    )


def require_zone(typed: str, now: int, on_choice: Action = CHOOSE_ZONE) -> str:
    """Finds the zone that the text names. If it may mean several, the refusal has a button for each."""
    if zone := find_zone(typed):
        return zone
    offers = [
        Offer(Text("{place}", place=Markup(place_label(place, now))), on_choice.on(place.zone))
        for place in search_zones(typed)[:_MOST_OFFERS]
    ]
    if offers:
        raise Refused(Text("Which of these do you mean? Each shows its local time."), *offers)
    raise Refused(
        Text("I don't know that time zone. Type a large city, a country, or an offset such as `UTC+2`.")
    )
