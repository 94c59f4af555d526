"""Draws the post that names a month's winners."""

from datetime import date
from itertools import groupby
from operator import attrgetter

from bot.ui.board import titled
from bot.ui.cards import card
from bot.ui.message import File, Message
from bot.ui.pictures import draw_in_thread
from bot.ui.pictures.podium import PodiumChart, Step, draw_podium
from bot.ui.standings import figure, ladder_name, leaderboard_button, month_name, podium
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import divided, dotted, small
from bot.ui.text.viewer import Viewer
from cogs.recap.gathering import Ranked

LEAST_GAMES = 10


def podium_message(month: date, winners: Ranked, picture: File | None, viewer: Viewer) -> Message:
    text = divided(
        titled("🏆", Text("Winners of {month}", month=month_name(month, viewer)), viewer),
        podium(*winners, viewer),
        small(
            viewer.say("Play {games} games this month for a chance at the next podium.", games=LEAST_GAMES)
        ),
    )
    message = card(Message(text, (leaderboard_button(f"podium-{month}", viewer),)), viewer)
    return message._replace(file=picture, in_words=message) if picture else message


async def podium_picture(month: date, winners: Ranked, viewer: Viewer) -> File:
    table, standings = winners
    steps = []
    for rank, group in groupby(standings, attrgetter("rank")):
        tied = list(group)
        steps.append(Step(rank, [standing.name for standing in tied], figure(tied[0], table, viewer)))
    title = dotted(viewer.show(ladder_name(table.ladder)), month_name(month, viewer))
    alt_text = viewer.say("A podium with the winners who are listed in this post.")
    return File("podium.png", await draw_in_thread(draw_podium, PodiumChart(title, steps)), alt_text)
