"""The actions of buttons and forms that several features show. A feature declares its own itself."""

from typing import NamedTuple


class Action(NamedTuple):
    """What a button or form does. Its name and arguments live on in old messages, so they never change."""

    name: str

    def on(self, *arguments: object) -> str:
        """The custom id that carries this action and its arguments through Discord."""
        words = (int(argument) if isinstance(argument, bool) else argument for argument in arguments)
        return ":".join([self.name, *map(str, words)])


def split_custom_id(custom_id: str) -> tuple[Action, list[str]]:
    name, *arguments = custom_id.split(":")
    return Action(name), arguments


PLAY = Action("play")
PLAY_DAILY = Action("daily")
PLAY_DAILY_IN_DM = Action("dmdaily")  # its argument is the server
IMPORT = Action("import")  # its argument is the channel
ASK_FOR_TIME_ZONE = Action("askzone")
SET_UP = Action("setup")
CANCEL = Action("cancel")
MY_BOARD = Action("mine")

OPEN_GUESS_FORM = Action("guess")
SUBMIT_GUESS = Action("submit")
GUESS_WORD = Action("word")  # only in private messages, since it holds the word
SET_HARD_MODE = Action("hard")
ASK_TO_GIVE_UP = Action("giveup")
GIVE_UP = Action("resign")
PLAY_IN_DM = Action("dm")
HINT = Action("hint")
REVIEW = Action("review")
SHARE = Action("share")

ENTER = Action("enter")
SHOW_BOARDS = Action("boards")

# Every board has a button for one of these, whose first argument is its game.
BOARD_ACTIONS = (OPEN_GUESS_FORM, REVIEW, SHARE)
