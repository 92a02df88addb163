"""Follows the hosts' and players' guides in the real pages, and takes their screenshots."""

import tempfile
from datetime import UTC, datetime
from pathlib import Path

import structlog

from application.accounts.callers import SeatHolder
from tests.docs.reader import Reader
from tests.support.chromium import PHONE, chromium, chromium_tabs
from tests.support.discord_servers import BOT_SETTINGS, MANAGE_SERVER
from tests.support.live_matches import BAZAAR_GAME, LIVE_RULES
from tests.support.workbooks import as_file, scored_by
from tests.support.world import World

DOCS = Path(__file__).parents[2] / "docs"
LAPTOP = {"width": 1000, "height": 800}
FIVE = ["Ada", "Bo", "Cy", "Di", "Ed"]
SHEET = """Player\tMove
Cy\tstab Di, heal Bo, mourn Ada
Di\tstab me, heal Ada, mourn Bo, dodge
Ed\tstab Ada, heal Bo, mourn Di"""


class Tour:
    def __init__(self, tabs, folder):
        self.tabs, self.folder, self.names = tabs, folder, set()
        dealer = tabs.world.dealer
        self.host = self.open(dealer.pages.link_for(dealer.access.host_named("admin")), LAPTOP)

    def open(self, link, size):
        page = self.tabs.open(link, size, locale="en-GB", timezone_id="Europe/London")
        return Reader(page, self.folder, self.names)

    def player(self, name):
        """The host copies the player's link, and the player opens it on a phone."""
        self.host.press("Players")
        self.host.page.get_by_role("button", name=f"Copy link for {name}").click()
        return self.open(self.host.page.get_by_label(f"{name}'s link").input_value(), PHONE)


def start_and_run_a_game(tour):
    host = tour.host
    host.press("Dealer", "New game", "Set up Life's Highs and Lows")
    host.type("Players", "Ada: 3\nBo\nCy\nDi\nEd")
    host.type("Starting garnets for each", "2")
    host.choose("Deadlines", "Daily")
    host.tick("Close a phase early once everyone has locked in")
    host.tick("Hold each outcome for my review")
    host.shoot("schedule", "The schedule")
    # A daily deadline would make the later pictures depend on the hour at which they are taken.
    host.choose("Deadlines", "As the match has it")
    host.press("Check the players")
    host.shoot("roster", "Are these the 5 players?")
    host.press("Start the game", "Reset Bo")
    host.sees("Bo's old links no longer work")
    ada = tour.player("Ada")
    host.shoot("links", "Private links", "The public page")

    for question, answer in (("Stab", "Cy"), ("Heal", "Ed"), ("Mourn", "Bo")):
        ada.choose(question, answer)
    ada.press("Send move")
    ada.shoot("phone", "Your move is in")
    ada.press("Lock in")
    ada.sees("You are locked in")

    host.press("Run", "Enter Bo's move")
    host.unfold("Or type it")
    host.type("Your move, as you would write it", "stab Ed, heal Cy, mourn Di")
    host.press("Send typed move")
    host.sees("Entered for Bo")
    host.shoot("run", "Round 1", "The phase")
    host.press("Enter moves from a sheet")
    host.type("Or cells pasted from a spreadsheet", SHEET)
    host.press("Read the sheet")
    host.shoot("sheet", "How each row is read")
    host.press("Enter these moves", "Pause the clock")
    host.unfold("Extend or move the deadline")
    host.choose("Change the deadline", "Add time")
    host.press("Move the deadline", "Start the clock", "Close Round 1 now")
    host.sees("held for your review")
    host.press("Review it", "Publish", "Share or download")
    ada.sees("Round 2", "Your results")

    host.press("Settings")
    host.unfold("Add a webhook")
    host.type("Webhook address", "https://discord.example.org/api/webhooks/1/made-up")
    host.choose("Who will read it", "One player")
    host.choose("Which player", "Ada")
    host.shoot("discord", "Add a webhook")
    host.press("Add webhook")
    host.sees("For Ada")
    host.press("Remove the webhook", "Set up Discord")
    code = host.page.get_by_label("Your code").input_value()
    tour.tabs.world.dealer.channels.setups.confirm(code, "1", "2", MANAGE_SERVER)
    host.press("Settings", "Run again", "Disconnect", "Save the schedule", "Turn review off")


def mend_mistakes(tour):
    host = tour.host
    host.type("Title", "A false start")
    host.press("Save the title", "Players")
    host.unfold("Correct a name")
    host.type("Listed as 'Ed'", "Eddie")
    host.press("Correct the names", "Settings", "Archive the game", "A false start")
    host.press("Bring it back")
    host.sees("Round 2", "Eddie")


def decide_a_tie_and_stop_a_match(tour):
    host, world = tour.host, tour.tabs.world
    tied = world.create({"match": "human-pyramid", "players": FIVE})
    endless = world.create({"match": "ben-hur", "players": FIVE})
    bo = tour.open(world.dealer.pages.link_for(SeatHolder(tied.id, "Bo")), PHONE)
    bo.unfold("Or type it")
    bo.type("Your move, as you would write it", "36, because it is safe")
    bo.press("Send typed move", "Yes, send")
    bo.sees("Your move is in")
    for game in (tied, tied, tied, tied, endless, endless):
        game.close()
    host.press("Dealer", "Human Pyramid")
    host.choose("Winner", "Ada")
    host.choose("Last", "Ed")
    host.press("Decide and go on", "Close Gifts now", "Rulings", "Adjust points or garnets")
    host.choose("Player", "Cy")
    host.type("Points to add", "5")
    host.press("Preview")
    host.tick("Work the result out again from the totals")
    host.press("Update the preview")
    host.press("Dealer", "Star-Spangled", "Stop the match with this phase", "Take it back")


def announce_and_answer(host, ada):
    ada.press("Messages")
    ada.type("Your question", "Can I stab Bo twice?")
    ada.press("Ask")
    host.press("Messages")
    host.type("Your answer", "No.")
    host.choose("Who gets the answer", "Everyone")
    host.type("The question, as everyone will read it", "Can one player be stabbed twice?")
    host.press("Answer Ada")
    host.press("Replay", "Round 5")
    host.sees("Said by then")
    host.press("Share, copy or download the results")
    host.sees("Private results")


def confirm(host, reason):
    host.type("Reason", reason)
    host.press("Confirm the ruling")
    host.sees("is made")


def correct_and_finish_a_game(tour):
    host = tour.host
    host.press("Dealer", "New game", "Create a game from a script")
    host.page.get_by_label("A JSON or YAML file").set_input_files(
        DOCS / "examples/four-rounds.json"
    )
    host.press("Create the game")
    ada = tour.player("Ada")
    ada.press("Disputes")
    ada.choose("Which phase", "Round 2")
    ada.type("What went wrong", "I stabbed Bo, not Ed.")
    ada.press("Send to the hosts")

    announce_and_answer(host, ada)

    host.press("Rulings")
    host.shoot("dispute", "Ada, on Round 2")
    host.press("Replay Round 2")
    host.select("View as", "Ada")
    host.select("View as", "Host")
    host.press("Change Ada's move")
    host.choose("Stab", "Bo")
    host.press("Preview")
    host.choose("What should happen", "Use the default")
    host.press("Update the preview")
    host.shoot("preview", "Nothing has changed yet", "Where it leaves everyone", "This breaks")
    confirm(host, "Her message says Bo.")
    host.shoot("replay", "View as", "Totals over the match", "Dodged 3 stabs")
    ada.press("Play")
    ada.sees("Your dispute of Round 2 is answered")
    host.press("Rulings", "Revoke ruling 1", "Preview")
    host.sees("1 dispute will be open again")
    confirm(host, "That message was for round 3.")
    host.press("Rulings", "Let it stand")
    confirm(host, "The record says Ed.")

    host.press("Rulings", "Adjust points or garnets")
    host.choose("Player", "Bo")
    host.type("Points to add", "-2")
    host.press("Preview")
    confirm(host, "He shared a screenshot.")
    host.press("Replay", "Round 4", "Change Cy's move", "Strike the move instead")
    confirm(host, "It was sent late.")
    host.press("Add Cy's move", "Rulings", "Change an option")
    host.choose("Reveal haunts", "Yes")
    host.press("Preview", "Cancel", "Rulings", "Void a phase")
    host.choose("The phase to play again", "Round 4")
    host.press("Preview")
    confirm(host, "The moves leaked.")
    host.press("Run")
    host.sees("Close Round 4 now")
    host.press("Rulings", "Override the result")
    host.choose("Winners", "Cy")
    host.choose("Elimination Candidates", "Di")
    host.press("Preview")
    confirm(host, "We ran out of time.")

    host.press("Run")
    host.tick("Reveal the seed and every counted move")
    host.press("Declare final")
    ada.sees("Download the proof")


def enter_result(host, title, **answers):
    host.press("Enter a result from elsewhere")
    host.type("Which match was played", title)
    for question, answer in answers.items():
        host.choose(question, answer)
    host.press("Preview", "Enter the result")


def run_and_correct_a_season(tour):
    host = tour.host
    host.press("Dealer", "New season")
    host.type("Name of the season", "Season One")
    host.type("Players", "Ada\nBo\nCy\nDi")
    host.type("Starting garnets for each", "1")
    host.press("Check the players", "Start the season")
    di = tour.player("Di")
    di.unfold("Give garnets")
    di.choose("To", "Bo")
    di.press("Give")
    host.press("Garnets", "Freeze trading", "Open trading")
    host.choose("Player", "Di")
    host.type("Reason", "Best confessional")
    host.press("Post it", "Season")

    enter_result(host, "Fruit Stand", Winners="Ada", Holders="Ada", Elimination="Di")
    host.shoot("season", "picks for the Death Match", "Episodes", "Standings")
    di.reload()
    di.choose("The opponent", "Cy")
    di.press("Pick")
    host.reload()
    enter_result(host, "Indian Poker", Winner="Di")

    host.press("Correct Fruit Stand")
    host.choose("Holders of a Token of Life", "Cy")
    host.press("Preview")
    host.choose("What followed from the old result", "Undo it")
    host.shoot("season-correction", "In the season")
    host.type("Reason", "Ada gave Cy a Token.")
    host.press("Confirm the correction")
    host.choose("The opponent", "Bo")
    host.press("Pick", "Start a match", "Set up Five-Card Trick", "Start the game")
    host.press("Start the clock")
    di.sees("Go to your match")
    host.press("The season", "Strike Five-Card Trick")
    host.type("Reason", "The wrong match was started.")
    host.press("Strike it")
    host.choose("The opponent", "Bo")
    host.press("Pick")
    enter_result(host, "Gyul! Hap!", Winner="Di")
    host.press("Correct Fruit Stand")
    host.unfold("Garnets gained or spent in the match")
    host.page.get_by_role("spinbutton", name="Ada").fill("-3")
    host.press("Preview")
    host.choose("Garnets that are owed back, but spent", "Waive it")
    host.type("Reason", "Ada bought three hints.")
    host.press("Confirm the correction")

    host.press("Players")
    host.unfold("Substitutes and departures")
    host.choose("Whose seat", "Cy")
    host.choose("What happens", "They quit")
    host.press("Make the change")
    enter_result(host, "The final", Winner="Ada")
    host.sees("Ada is the champion")
    host.press("Settings")


def end_an_episode_in_other_ways(tour):
    host = tour.host
    host.press("Dealer", "New season")
    host.type("Name of the season", "Season Two")
    host.type("Players", "Ada\nBo\nCy\nDi")
    host.press("Check the players", "Start the season")
    ada, di = tour.player("Ada"), tour.player("Di")
    host.press("Season", "Enter a result from elsewhere")
    host.type("Which match was played", "Fruit Stand")
    host.choose("Winners", "Ada")
    host.unfold("Several Tokens of Life")
    host.type("Tokens for Ada", "2")
    host.press("Preview", "Enter the result", "Call the vote")
    ada.reload()
    ada.choose("Who gets it", "Bo")
    ada.press("Confirm the Token")
    ada.choose("Your vote", "Di")
    ada.press("Vote")
    host.reload()
    host.choose("The opponent", "Cy")
    host.press("Pick")
    enter_result(host, "Chess", Winner="Cy")
    host.press("Enter a Death Match's result")
    host.type("Which match was played", "Go")
    host.choose("Winner", "Ada")
    host.choose("Loser", "Cy")
    host.press("Preview", "Enter the result")
    di.reload()
    di.choose("The finalist", "Bo")
    di.press("Give your support")


def add_and_remove_a_host(tour):
    host = tour.host
    host.press("Dealer", "Backups", "Take a backup now", "Server checks")
    host.sees("It agrees with the clock of the device")
    host.press("Dealer", "Hosts")
    host.type("Name", "Fay")
    host.press("Add host", "Dealer", "Season One", "Settings")
    host.type("A host's name", "Fay")
    host.press("Add co-host")
    world = tour.tabs.world
    world.create({"match": "ben-hur", "players": FIVE}, world.new_host("Gus"))
    host.press("Dealer", "Hosts", "All games and seasons", "Join its hosts", "Dealer", "Hosts")
    host.unfold("Remove a host")
    host.choose("Whom to remove", "Gus")
    host.press("Remove the host", "Sign out")


def host_an_own_match(tour):
    host = tour.host
    host.press("Dealer", "New game", "Set up my own match")
    host.type("Title", "Riddles")
    host.page.get_by_label("Players", exact=True).fill("Ada\nBo")
    host.press("Save it to use again", "Dealer", "New game", "Use Riddles")
    host.page.get_by_label("Players", exact=True).fill("Ada\nBo")
    host.press("Check the players", "Start the game", "Run", "Attach a picture")
    host.page.locator("input[type=file]").set_input_files(DOCS / "images/replay.png")
    host.type("Caption", "The board")
    host.choose("Who sees it", "Everyone")
    host.press("Attach the picture", "Run", "Attach or take back", "Run")
    host.press("Close Round 1 now", "Run", "Score Round 1")
    host.type("Paste the cells", "Player,Points\nAda,2")
    host.press("Preview", "Publish these scores", "Run", "Round 1", "Add Bo's move")
    host.page.locator("form#ruling").get_by_role("textbox").first.fill("A candle")
    host.press("Preview")
    confirm(host, "It was sent in time")
    host.press("Run")
    host.sees("needs a second look")


def score_by_workbook(tour):
    host, raw = tour.host, as_file(scored_by({"Points": "=1/B2"}))
    host.press("Dealer", "New game", "Rules and files", "← All matches", "Set up my own match")
    host.type("Title", "Shares")
    host.type("Field's name", "Ask")
    host.choose("Answered with", "A number")
    host.page.get_by_label("Players", exact=True).fill("Ada\nBo")
    file = {"name": "shares.xlsx", "mimeType": "application/octet-stream", "buffer": raw}
    host.page.get_by_label("Your workbook").set_input_files(file)
    host.press("Check the workbook", "Try it with sample moves", "Play Round 1")
    host.press("Check the players", "Start the game", "Run", "Close Round 1 now")
    host.press("Give the cell by hand")
    host.type("Paste the cells", "Player,Points\nAda,1\nBo,2")
    host.press("Preview", "Publish these scores", "Round 1", "Run", "Upload a workbook")


def take_and_correct_actions(tour):
    host, world = tour.host, tour.tabs.world
    game = world.create(BAZAAR_GAME)
    ada = tour.open(world.dealer.pages.link_for(SeatHolder(game.id, "Ada")), PHONE)
    ada.press("Ask")
    ada.type("Question", "Who is the spy?")
    ada.press("Continue", "Confirm")
    host.press("Dealer", "Bazaar", "Enter an action", "Peek for Bo", "Cancel", "Reply")
    host.type("Your reply", "Not you")
    host.press("Send reply", "Strike Ada's Ask")
    confirm(host, "It came too late.")


TASKS = (
    start_and_run_a_game,
    mend_mistakes,
    decide_a_tie_and_stop_a_match,
    correct_and_finish_a_game,
    run_and_correct_a_season,
    end_an_episode_in_other_ways,
    host_an_own_match,
    score_by_workbook,
    take_and_correct_actions,
    add_and_remove_a_host,
)


def follow_the_guides(database, folder):
    """Saves the screenshots in `folder`, and answers with every name that the pages showed."""
    world = World(
        database,
        rules=LIVE_RULES,
        public_url="https://games.example.org",
        discord_public_key="00" * 32,
        **BOT_SETTINGS,
    )
    # The pages count down by the real time.
    world.clock.time = datetime.now(UTC)
    try:
        with chromium() as browser, chromium_tabs(browser, world) as tabs:
            tour = Tour(tabs, folder)
            for task in TASKS:
                task(tour)
                # Players' pages would go on asking for news.
                for context in tabs.contexts[1:]:
                    context.close()
            return tour.names
    finally:
        world.close()


if __name__ == "__main__":
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("warning"))
    with tempfile.TemporaryDirectory() as temporary:
        follow_the_guides(f"sqlite:///{temporary}/dealer.db", DOCS / "images")
