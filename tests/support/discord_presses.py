"""A Discord user who presses buttons, picks from menus and types in boxes, as a client would."""

from projections.messages.markup import length
from tests.support.discord import ANSWER_INTERACTION, SCHEMAS, DiscordUser, assert_valid

APPLICATION = "123"


def components(message, kind):
    rows = message.get("components", ())
    return [each for row in rows for each in row["components"] if each["type"] == kind]


def check_limits(message):
    """Those that Discord's schemas leave out."""
    rows = message.get("components", ())
    ids = [each["custom_id"] for row in rows for each in row["components"]]
    assert len(rows) <= 5
    assert len(set(ids)) == len(ids)
    assert not (message.get("embeds") and message["flags"] & 4)
    for menu in components(message, 3):
        assert menu["min_values"] <= menu["max_values"] <= len(menu["options"])
        assert menu["min_values"] or menu.get("required") is False
        assert sum(each["default"] for each in menu["options"]) <= menu["max_values"]
        assert all(length(each["label"]) <= 100 for each in menu["options"])


class Presser(DiscordUser):
    """`shown` is the private message that they last got, and `box` the box that is open."""

    def __init__(self, world, user="42"):
        super().__init__(world, user)
        self.shown = self.box = self._pressed = self.last = None

    def interaction(self, name, **options):
        asked = super().interaction(name, **options)
        return asked | {"application_id": APPLICATION, "token": f"token-{asked['id']}"}

    def command(self, name, **options):
        return self.send(self.interaction(name, **options))

    def send(self, asked):
        self.last = asked
        response = self.post(self.signed(asked))
        assert response.status_code == 200, response.text
        self.replies.append(answer := response.json)
        if SCHEMAS.exists():
            assert_valid(ANSWER_INTERACTION, answer)
        if answer["type"] == 9:
            assert asked["type"] != 5, "A box cannot answer a box"
            self.box = answer["data"]
            assert len(self.box["components"]) <= 5
            return self.in_box
        in_place = answer["type"] in (6, 7)
        assert (asked["message"] if in_place else answer["data"])["flags"] & 64
        self.box, self.shown = None, asked["message"] if in_place else {}
        return self.see(answer.get("data", {}))

    def see(self, changes):
        self.shown = self.shown | changes | {"flags": changes.get("flags", 0) | 64}
        check_limits(self.shown)
        assert "content" not in changes or changes["allowed_mentions"] == {"parse": []}
        return changes.get("content")

    def press(self, label, message=None):
        message = message or self.shown
        [found] = [each for each in components(message, 2) if each["label"] == label]
        return self._use(message, found)

    def pick(self, name, *labels):
        [menu] = [each for each in components(self.shown, 3) if each["placeholder"] == name]
        values = {
            each["label"].removeprefix(f"{name}: "): each["value"] for each in menu["options"]
        }
        return self._use(self.shown, menu, values=[values[each] for each in labels])

    def type(self, text):
        typed = {"type": 18, "component": {"type": 4, "custom_id": "move", "value": text}}
        data = {"custom_id": self.box["custom_id"], "components": [{"type": 10}, typed]}
        return self.send(self.interaction("") | {"type": 5, "data": data, "message": self._pressed})

    def open_move(self):
        self.command("status")
        return self.press("Your move")

    @property
    def in_box(self):
        return self.box["components"][-1]["component"].get("value", "")

    @property
    def buttons(self):
        return [each["label"] for each in components(self.shown, 2)]

    @property
    def menus(self):
        """What is picked in each."""
        return {
            (name := menu["placeholder"]): [
                each["label"].removeprefix(f"{name}: ")
                for each in menu["options"]
                if each["default"]
            ]
            for menu in components(self.shown, 3)
        }

    def _use(self, message, component, **more):
        self._pressed = message
        data = {"component_type": component["type"], "custom_id": component["custom_id"], **more}
        return self.send(self.interaction("") | {"type": 3, "data": data, "message": message})


def seated(world, game, player, user="42"):
    (presser := Presser(world, user)).link(game, player)
    return presser
