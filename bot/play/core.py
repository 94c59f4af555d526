"""The core, built once. Each feature and cog is given it, and takes what it needs."""

from collections.abc import Mapping

import discord

from bot.background import Background
from bot.delivery.budget import Budget
from bot.delivery.directory import Directory
from bot.delivery.outbox import Outbox
from bot.delivery.redraws import Redraws
from bot.delivery.requests import Requests
from bot.delivery.tidier import Tidier
from bot.delivery.tile_uploads import TileUploads
from bot.pictures.studio import Studio
from bot.play.access import Access
from bot.play.addressed_words import AddressedWords
from bot.play.chat_replies import ChatReplies
from bot.play.controls import Controls
from bot.play.games import Games
from bot.play.guessing import Guessing
from bot.play.live_boards import LiveBoards
from bot.play.presenter import Presenter
from bot.play.prompts import Prompts
from bot.play.sight import Sight
from bot.play.typed_words import TypedWords
from bot.state.keeper import DataKeeper
from bot.state.ledger import Ledger
from bot.state.preferences import PreferenceStore
from bot.state.settings import SettingsStore
from bot.state.shelf import Shelf
from bot.state.streaks import Streaks
from bot.state.timers import Timers
from bot.state.viewers import Viewers
from bot.text.catalogue import Catalogue
from bot.text.tiles import TileSet
from bot.words import WordBank
from db.database import Database
from engine.preferences import Style


class Core:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        words: WordBank,
        catalogues: Mapping[str, Catalogue],
        budget: Budget,
    ) -> None:
        self.database, self.words = database, words
        tile_sets: dict[Style, TileSet] = {}

        self.background = Background()
        self.directory = Directory(client)
        self.requests = Requests(client, budget)
        self.tidier = Tidier(client)
        self.outbox = Outbox(self.requests)
        self.studio = Studio()
        alphabet, is_first = words.rules.language.alphabet, 0 in database.shards.ids
        self.tile_uploads = TileUploads(client, self.studio, alphabet, tile_sets, may_upload=is_first)
        self.redraws = Redraws(self.background)

        self.timers = Timers(database, self.directory.is_connected)
        self.tile_uploads.mend_soon = self.timers.repeat(self.tile_uploads.mend)
        self.settings = SettingsStore(database)
        self.preferences = PreferenceStore(database)
        self.viewers = Viewers(catalogues, tile_sets, self.settings, self.preferences)
        self.shelf = Shelf(database, words)
        self.streaks = Streaks(database, self.settings)

        self.ledger = Ledger(database, self.settings, self.streaks)
        self.games = games = Games(database, self.timers, words.rules)
        games.played.on_language = lambda language: self.tile_uploads.want(language.alphabet)
        self.access = access = Access(games, self.settings)
        self.sight = Sight()
        self.prompts = Prompts(self.sight)
        self.live_boards = LiveBoards(
            database, games, self.sight, self.outbox, self.redraws, self.tidier, self.background
        )
        self.guessing = guessing = Guessing(games, access, self.live_boards, self.settings, self.shelf)
        self.controls = Controls(games, access, guessing, self.settings)
        self.typed_words = TypedWords(games, access, guessing, self.prompts, self.preferences)
        self.addressed_words = AddressedWords(games, access, guessing, self.viewers)

        self.presenter = Presenter(
            games,
            self.settings,
            self.preferences,
            self.viewers,
            self.studio,
            words.default_pack,
        )
        self.chat_replies = ChatReplies(
            self.presenter,
            self.live_boards,
            self.prompts,
            self.outbox,
            self.redraws,
            self.tidier,
            self.background,
        )

    @property
    def keepers(self) -> list[DataKeeper]:
        """Timers come last, since one of them carries on erasing a server if that is cut short."""
        return [self.games, self.preferences, self.shelf, self.settings, self.timers]
