import random
import shutil
import zipfile
from hashlib import sha256

import pytest
from msgspec.structs import replace

import straits
from straits.control.mail import checking, exchange
from straits.control.replay.controller import ReplayController
from straits.control.replay.report import gather_report
from straits.files import archives
from straits.files.mail import encryption
from straits.files.saves import read_game
from straits.games.singapore.rules import victory
from straits.rules.engine.actions import AgreeDraw, Referee, Resign
from tests.mail import Copy, copies, correspond, seed_the_shares, standing
from tests.paths import SAMPLES

pytestmark = pytest.mark.rule("core.mail")
ISLAND, EASTER = "singapore/island", "indian-ocean/easter-sunday"
SCENARIOS = {each.id: each for each in straits.scenarios()}


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    seed_the_shares(monkeypatch, 1)


@pytest.fixture
def island(tmp_path):
    """The Commonwealth has invited. Japan has moved twice, and its second file is on its way."""
    commonwealth, japan = copies(tmp_path)
    files = correspond(commonwealth, japan, commonwealth.invite(ISLAND, "commonwealth"), 3)
    return commonwealth, japan, files


def refusal(copy, path):
    """Returns why a file is refused, which must leave the game and the shelf as they were."""
    shelved = copy.mailbox.path_of(copy.game)
    before, stored = standing(copy.game), shelved.read_bytes()
    with pytest.raises(straits.FileError) as caught:
        exchange.receive(copy.game, path)
    assert standing(copy.game) == before and shelved.read_bytes() == stored
    return caught.value.cause


def repacked(path, change):
    members = archives.read_members(path)
    change(members)
    (altered := path.with_name("altered.straits")).write_bytes(archives.pack(members))
    return altered


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_two_copies_finish_by_files_alone_and_agree(tmp_path, scenario):
    inviter, friend = copies(tmp_path)
    side = SCENARIOS[scenario].sides[len(scenario) % 2]
    files = correspond(inviter, friend, inviter.invite(scenario, side))
    ours, theirs = inviter.game, friend.game
    assert ours.result and ours.result == theirs.result
    assert (ours.context.log, ours.record) == (theirs.context.log, theirs.record)
    assert all(event.kind != "unchecked" for event in ours.context.log)
    assert max(path.stat().st_size for path in files[1:]) < 100_000
    assert len(files) <= {ISLAND: 16}.get(scenario, 40)


def test_a_strike_at_the_table_goes_by_mail_too(tmp_path):
    inviter, friend = copies(tmp_path)
    correspond(inviter, friend, inviter.invite(EASTER, "japan", {"strike-table": True}))
    assert inviter.game.result == friend.game.result is not None
    assert any(event.kind.startswith("table-") for event in friend.game.context.log)


@pytest.mark.parametrize("scenario", [ISLAND, "leyte/historical", "land/bridgehead"])
def test_a_turn_with_undoing_and_quitting_in_it_checks_out(tmp_path, scenario):
    pair, chance = copies(tmp_path, "random"), random.Random(scenario)
    path = pair[0].invite(scenario, SCENARIOS[scenario].sides[0])
    for each in pair[::-1] * 3:
        each.open(path)
        while exchange.is_our_move(each.game):
            each.play(most=chance.randrange(1, 30))
            if each.game.can_undo:
                each.game.undo()
            if chance.random() < 0.3:
                each.game = read_game(each.mailbox.store(each.game))
        each.play()
        if (path := each.write()) is None:
            break
    assert len(pair[1].game.record) > 5 and not pair[1].game.mail.unchecked


def test_with_the_usual_orders_a_file_holds_a_whole_turn(island):
    commonwealth, _, files = island
    game = commonwealth.open(files[-1])
    assert (game.context.state.round, game.decision.kind) == (2, "movement")
    assert any(e.kind == "standing-order" and e.side == "commonwealth" for e in game.context.log)


def test_a_side_that_would_be_asked_gets_the_question_by_file(tmp_path):
    commonwealth, japan = copies(tmp_path)
    commonwealth.open(japan.reply(commonwealth.invite(ISLAND, "commonwealth")))
    commonwealth.game.standing_orders["commonwealth"] = {}
    commonwealth.play()
    game = commonwealth.open(japan.reply(commonwealth.write()))
    assert game.decision.kind in ("defend", "retreat", "losses", "displace")


def test_the_invitation_carries_a_game_of_ones_own_with_its_pictures(tmp_path):
    from straits.files import shared_games

    setup = shared_games.receive(SAMPLES / "shared" / "game-1.straits", tmp_path / "own")
    inviter, friend = copies(tmp_path)
    invitation = inviter.invite(setup, straits.new_game(setup).sides[0])
    pictures = {name: each.digest for name, each in inviter.game.data.pictures.items()}
    shutil.rmtree(tmp_path / "own")
    reply = friend.reply(invitation)
    held = read_game(friend.mailbox.path_of(friend.game)).data.pictures
    assert pictures and {name: each.digest for name, each in held.items()} == pictures
    assert not any("pictures" in name for name in zipfile.ZipFile(reply).namelist())


def test_a_file_is_named_for_the_game_turn_and_side(island):
    *_, files = island
    game = files[0].name.partition("-00-")[0]
    assert game.startswith("the-fall-of-the-island-")
    assert [path.name.removeprefix(game) for path in files[:3]] == [
        "-00-invitation-commonwealth.straits",
        "-01-turn-10-japan.straits",
        "-02-turn-10-commonwealth.straits",
    ]


# What is refused.


def test_a_repeated_file_is_refused(island):
    commonwealth, japan, files = island
    assert "opened and answered already" in refusal(commonwealth, files[1])
    assert "opened and answered already" in refusal(japan, files[0])


def test_a_file_out_of_order_is_refused(island, tmp_path):
    commonwealth, japan, files = island
    backup = read_game(commonwealth.mailbox.path_of(commonwealth.game))
    later = japan.reply(commonwealth.reply(files[-1]))
    commonwealth.game = backup
    assert refusal(commonwealth, later) == (
        "it is out of order. It is file 5, and this copy is at 2."
    )


def test_a_file_from_another_game_is_refused(island, tmp_path):
    commonwealth, *_ = island
    inviter, friend = copies(tmp_path / "others")
    theirs = friend.reply(inviter.invite(ISLAND, "commonwealth"))
    assert refusal(commonwealth, theirs) == "it belongs to another game."
    with pytest.raises(straits.FileError, match="a game that this copy does not have"):
        commonwealth.open(theirs)


def test_a_player_cannot_open_his_own_file(island):
    commonwealth, japan, files = island
    assert "your own file" in refusal(japan, files[-1])
    assert "your own file" in refusal(commonwealth, files[0])
    encrypted = archives.read_members(files[-1])["encrypted"]
    assert encryption.decrypt(encrypted, japan.game.mail.keys) is None
    assert encryption.decrypt(encrypted, commonwealth.game.mail.keys)


def test_a_second_guest_at_the_same_invitation_is_refused(island, tmp_path):
    commonwealth, japan, files = island
    stranger = Copy(tmp_path / "stranger")
    assert "answered already" in refusal(commonwealth, stranger.reply(files[0]))
    keys = encryption.public_keys(stranger.game.mail.keys)
    stranger.game.mail.sent = replace(japan.game.mail.sent, keys=keys)
    assert "not signed by the player" in refusal(commonwealth, stranger.forge(lambda _: None))


@pytest.mark.parametrize("member", ["encrypted", "summary.json"])
def test_an_altered_file_is_refused(island, member):
    commonwealth, _, files = island

    def change(members):
        content = members[member]
        flipped = content[:-1] + bytes([content[-1] ^ 1])
        members[member] = flipped if member == "encrypted" else content.replace(b"fall", b"rise")

    assert "has been altered" in refusal(commonwealth, repacked(files[-1], change))


@pytest.mark.parametrize(
    ("member", "old", "new"),
    [("components.json", b'"attack":7', b'"attack":9'), ("turn.json", b"true", b"false")],
)
def test_an_altered_invitation_is_refused(tmp_path, member, old, new):
    inviter, friend = copies(tmp_path)

    def change(members):
        assert old in members[member]
        members[member] = members[member].replace(old, new, 1)

    with pytest.raises(straits.FileError, match="has been altered"):
        friend.open(repacked(inviter.invite(ISLAND, "japan"), change))
    assert not friend.home.exists()


def _roll_a_seven(turn):
    next(e for e in turn["outcome"]["events"] if e["rolls"])["rolls"][0]["faces"][0] = 7


def _answer_for_them(turn):
    at = next(n for n, text in enumerate(turn["actions"]) if text.startswith(("retreat", "lose")))
    turn["actions"][at] = "resign commonwealth"


FORGERIES = {
    "illegal action. There is no hex": lambda t: t["actions"].insert(0, "move inf-11 9999"),
    "resign only for your own side": lambda t: t["actions"].insert(0, "resign commonwealth"),
    "has not offered a draw": lambda t: t["actions"].insert(0, "agree-draw"),
    "needs the consent of both": lambda t: t["actions"].insert(0, "referee on"),
    "your standing orders do not": _answer_for_them,
    "dice are not the ones": _roll_a_seven,
    "seed that its sender promised": lambda t: t.update(dice_share=t["your_share"]),
    "not the one that its actions lead to": lambda t: t["outcome"]["position"]["state"].update(
        points={"japan": {"core.allowance": 99}}
    ),
    "answers another file 2": lambda t: t.update(follows="another"),
}


@pytest.mark.parametrize("cause", FORGERIES)
def test_a_turn_from_an_altered_program_is_refused(island, cause):
    commonwealth, japan, _ = island
    assert cause in refusal(commonwealth, japan.forge(FORGERIES[cause]))


def test_a_turn_that_stops_half_way_is_refused(island):
    commonwealth, japan, files = island
    japan.open(commonwealth.reply(files[-1]))
    japan.play(most=1)
    exchange.end_turn(japan.game)
    assert refusal(commonwealth, japan.write()) == "it stops before the end of its turn."


def test_the_refusal_of_an_illegal_action_tells_no_secret(tmp_path):
    allies, japan = copies(tmp_path)
    japan.reply(allies.invite(EASTER, "allies"))
    forged = japan.forge(lambda turn: turn["actions"].insert(1, "detach akagi"))
    assert refusal(allies, forged) == "it holds an illegal action."


# Consent.


@pytest.mark.parametrize(("consent", "action"), [("referee", Referee("on")), ("draw", AgreeDraw())])
def test_it_takes_the_consent_of_both(island, consent, action):
    commonwealth, japan, files = island
    commonwealth.open(files[-1])
    with pytest.raises(straits.IllegalAction) as caught:
        exchange.act(commonwealth.game, action)
    assert caught.value.rule == "core.mail"
    commonwealth.game.mail.consents = (consent,)
    commonwealth.play()
    exchange.act(japan.open(commonwealth.write()), action)
    japan.play()
    assert str(action) in commonwealth.open(japan.write()).record


def test_an_offer_of_a_draw_lasts_one_turn(island):
    commonwealth, japan, files = island
    commonwealth.open(files[-1]).mail.consents = ("draw",)
    commonwealth.play()
    game = japan.open(commonwealth.reply(japan.reply(commonwealth.write())))
    assert [m.text for m in game.mail.messages] == ["offered a draw."]
    assert not game.mail.they_consent("draw")


def test_a_resignation_is_the_last_file(island):
    commonwealth, japan, files = island
    exchange.act(commonwealth.open(files[-1]), Resign("commonwealth"))
    assert japan.reply(commonwealth.write()) is None
    assert japan.game.result.winner == "japan"


# Dice.


def test_the_dice_of_a_turn_hang_on_both_players_shares(island):
    commonwealth, japan, files = island
    waiting = commonwealth.mailbox.path_of(commonwealth.game)
    promised = japan.game.mail.received.next_share
    assert sha256(commonwealth.game.mail.dice_share).digest() == promised

    def seed_after(path):
        exchange.receive(game := read_game(waiting), path)
        return game.seed

    other = japan.forge(lambda turn: turn.update(your_share=turn["next_share"]))
    assert seed_after(files[-1]) == seed_after(files[-1]) != seed_after(other)
    assert seed_after(files[-1]) not in (commonwealth.game.seed, japan.game.seed)


def test_nobody_is_dealt_a_hand_before_both_shares_are_known(tmp_path):
    inviter, friend = copies(tmp_path)
    invitation = inviter.invite("strike/colombo", "japan")
    provisional = inviter.game.seed
    inviter.open(friend.reply(invitation))
    assert inviter.game.context.state.options == friend.game.context.state.options
    assert provisional not in (old.seed for old in inviter.game.earlier_seeds)


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize("number", [0, 2])
def test_opening_a_file_again_resumes_the_turn(tmp_path, number, removed):
    commonwealth, japan = copies(tmp_path)
    path = correspond(commonwealth, japan, commonwealth.invite(ISLAND, "commonwealth"), number)[-1]
    game = japan.open(path)
    player = exchange.correspondence(game).side
    rolled = sum(bool(event.rolls) for event in game.context.log)
    while sum(bool(event.rolls) for event in game.context.log) == rolled:
        japan.play(most=1)
    shelved = japan.mailbox.store(game)
    if removed:
        japan.mailbox._shelf.remove(shelved)
    assert japan.open(path).saved_game() == game.saved_game() and game.active == player


def test_a_game_moves_to_another_machine_and_an_older_save_never_takes_it_back(island, tmp_path):
    commonwealth, japan, files = island
    commonwealth.open(files[-1]).save(save := tmp_path / "moved.straits")
    laptop = Copy(tmp_path / "laptop")
    laptop.game = laptop.mailbox.open_for_save(read_game(save), save)
    laptop.play()
    assert japan.open(laptop.write()).mail.number == 4
    assert laptop.mailbox.open_for_save(read_game(save), save).record == laptop.game.record
    laptop.game.save(save)
    assert commonwealth.mailbox.open_for_save(read_game(save), save).record == laptop.game.record
    with pytest.raises(straits.FileError, match="the other player's save"):
        japan.mailbox.open_for_save(read_game(save), save)


def test_a_save_replaces_ones_own_invitation_that_was_opened_in_error(island, tmp_path):
    commonwealth, _, files = island
    commonwealth.game.save(save := tmp_path / "moved.straits")
    (laptop := Copy(tmp_path / "laptop")).open(files[0])
    assert laptop.mailbox.open_for_save(read_game(save), save).people == ["commonwealth"]


def test_a_message_that_is_added_late_comes_with_the_second_copy_of_its_file(island):
    commonwealth, japan, files = island
    commonwealth.open(files[-1])
    japan.game.mail.draft = "One more thing."
    exchange.add_message(japan.game)
    for _ in range(2):
        assert [m.text for m in commonwealth.open(japan.write()).mail.messages] == [
            "One more thing."
        ]


# Secrets.


def test_until_the_verdict_nothing_shows_the_other_side(tmp_path):
    allies, japan = copies(tmp_path)
    files = correspond(allies, japan, allies.invite(EASTER, "allies"), 3)
    (game := allies.open(files[-1])).save(save := tmp_path / "ours.straits")
    for path in save, allies.mailbox.path_of(game), *files[1:]:
        assert not any(b"akagi" in each.lower() for each in archives.read_members(path).values())
    with pytest.raises(straits.FileError, match="until its verdict"):
        straits.load_game(save)
    replay = ReplayController(read_game(save))
    assert list(replay.viewers) == ["allies"] and not replay.can_play_on
    allies.play()
    correspond(allies, japan, allies.write())
    assert straits.load_game(allies.mailbox.path_of(game)).view("japan").result


def test_a_files_size_does_not_count_the_orders_in_it(tmp_path):
    allies, japan = copies(tmp_path)
    size = japan.reply(allies.invite(EASTER, "allies")).stat().st_size
    japan.game.mail.sent = replace(japan.game.mail.sent, actions=["end"])
    assert abs(japan.write().stat().st_size - size) < 20


# Upgrades.


def _upgraded(patch):
    """A later release, in which the island's places do not score."""
    patch.setattr(victory, "_score_places", lambda *_: None)
    for module in checking, exchange:
        patch.setattr(module, "VERSION", "9.0.0")


def test_a_game_goes_on_after_an_upgrade_and_both_logs_mark_what_was_not_checked(island):
    commonwealth, japan, files = island
    path = files[-1]
    while path:
        with pytest.MonkeyPatch.context() as patch:
            _upgraded(patch)
            path = commonwealth.reply(path)
        path = path and japan.reply(path)
    log = japan.game.context.log
    assert [e.text for e in log] == [e.text for e in commonwealth.game.context.log]
    assert japan.game.result == commonwealth.game.result is not None
    marked = [event.side for event in log if event.kind == "unchecked"]
    assert marked and set(marked) == {"commonwealth"}
    replay = ReplayController(japan.game)
    replay.go_to(replay.last)
    assert "could not be checked" in replay.caveat == gather_report(japan.game).caveat


def test_a_turn_that_spans_an_upgrade_is_taken_unchecked(island, monkeypatch):
    commonwealth, japan, files = island
    japan.open(commonwealth.reply(files[-1]))
    japan.play(most=1)
    japan.game.reseed(1)  # As if the old release had rolled other dice.
    for module in checking, exchange:
        monkeypatch.setattr(module, "VERSION", "9.0.0")
    japan.play()
    assert commonwealth.open(japan.write()).context.log[-1].kind == "unchecked"


def test_a_last_turn_that_was_not_checked_is_answered_to_say_so(island):
    commonwealth, japan, files = island
    exchange.act(commonwealth.open(files[-1]), Resign("commonwealth"))

    def reword(turn):
        turn["header"]["release"] = "9.0.0"
        turn["outcome"]["position"]["state"]["result"]["verdict"] = "Reworded."

    commonwealth.write()
    assert commonwealth.reply(japan.reply(commonwealth.forge(reword))) is None
    assert commonwealth.game.context.log[-1] == japan.game.context.log[-1]
    assert japan.game.context.log[-1].kind == "unchecked"
    assert gather_report(japan.game).end.result.winner == "japan"


def test_a_newer_position_is_followed_by_its_actions_while_they_hold(island):
    commonwealth, japan, _ = island

    def newer(turn, *actions):
        turn["header"]["release"], turn["a_later_key"] = "9.0.0", True
        turn["outcome"]["state_versions"]["singapore"] += 1
        turn["actions"][:0] = actions

    assert "Upgrade" in refusal(commonwealth, japan.forge(lambda turn: newer(turn, "teleport")))
    game = commonwealth.open(japan.forge(newer))
    assert game.record == japan.game.record and game.context.log[-1].kind == "unchecked"


def test_the_sample_of_version_1_is_accepted_and_its_next_file_opens(tmp_path):
    friend, inviter = copies(tmp_path)
    folder = SAMPLES / "mail"
    assert friend.open(folder / "turn-1-invitation.straits").mail.messages[0].text == "Good luck."
    inviter.mailbox.open_for_save(read_game(folder / "save-2-mail.straits"), folder)
    game = inviter.open(folder / "turn-1-reply.straits")
    assert game.active == "second" and game.mail.messages[-1].text == "And to you."
