"""Builds each feature on the core. This is the one place that lists them and their cogs."""

from bot.features.challenge.mode import Challenges
from bot.features.coach.coaching import Coaching
from bot.features.coop.mode import Coop
from bot.features.daily.mode import Daily
from bot.features.free.mode import FreePlay
from bot.features.gallery.gallery import Gallery
from bot.features.moderation.moderation import Moderation
from bot.features.packs.packs import Packs
from bot.features.packs.uploads import Uploads
from bot.features.privacy.departures import Departures
from bot.features.privacy.players import PlayerPrivacy
from bot.features.race.mode import Races
from bot.features.rankings.rankings import Rankings
from bot.features.recap.recaps import Recaps
from bot.features.reminders.reminders import Reminders
from bot.features.settings.choices import ServerChoices
from bot.features.sharing.sharing import Sharing
from bot.features.today.today import Today
from bot.features.tracking.importing.imports import Imports
from bot.features.tracking.tracking import Tracking
from bot.features.welcome.welcome import Welcome
from bot.play.core import Core

COGS = (
    "play",
    "chat",
    "daily",
    "coop",
    "contests",
    "afterwards",
    "rankings",
    "personal",
    "privacy",
    "settings",
    "packs",
    "moderate",
    "servers",
    "welcome",
    "reminders",
    "hints",
    "tracking",
    "imports",
)


class Features:
    def __init__(self, core: Core) -> None:
        self.free_play = core.games.add_mode(FreePlay(core))
        self.daily = core.games.add_mode(Daily(core))
        self.coop = core.games.add_mode(Coop(core))
        self.races = core.games.add_mode(Races(core))
        self.challenges = core.games.add_mode(Challenges(core))

        self.rankings = Rankings(core)
        self.recaps = Recaps(core)
        self.sharing = Sharing(core)
        self.gallery = Gallery(core)
        self.coaching = Coaching(core)
        self.packs = Packs(core)
        self.uploads = Uploads(core)
        self.server_choices = ServerChoices(core)
        self.welcome = Welcome(core)

        self.today = Today(core)
        self.reminders = Reminders(core)
        self.tracking = Tracking(core)
        self.imports = Imports(core, self.tracking)
        # The core's come last, since the features find a player's data through their games.
        keepers = [
            *core.games.modes,
            self.imports,
            self.tracking,
            self.rankings,
            self.recaps,
            self.today,
            self.reminders,
            *core.keepers,
        ]
        self.moderation = Moderation(core, keepers)
        self.privacy = PlayerPrivacy(core, keepers)
        self.departures = Departures(core, keepers)
