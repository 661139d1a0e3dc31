"""The club's name, notice, welcome text and next event."""

from tests.support.servers.community import accounts, operator, words_of
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tournaments import evening
from tests.support.waiting import eventually

SAVE = "/parts/moderation/club"


async def moderator_of(node):
    (ada,) = await accounts(node, "Ada")
    await operator(node).set_moderator(ada.id, True)
    return ada


async def test_the_texts_stay_text_and_outlast_a_restart(node, start_node, database):
    ada = await moderator_of(node)
    typed = {"name": "<b>Guild</b>\0{0}", "notice": "One\r\n\n\n\ntwo", "welcome": "<script>x"}
    succeeded(await ada.post(SAVE, typed))
    answer = await ada.post(SAVE, {"notice": "x" * 501})
    assert refusal(answer) == (422, "too-long")
    assert "Pinned notice" in answer.text
    assert [each.action for each in await operator(node).log()].count("edit-front-page") == 1
    await node.stop()

    node = await start_node(database=database)
    home = (await node.nobody.get("/")).text
    assert "· &lt;b&gt;Guild&lt;/b&gt; {0}</title>" in home
    assert "One\n\ntwo</p>" in home
    assert "&lt;script&gt;x" in home
    succeeded(await ada.at(node).post(SAVE, {}))
    assert "Pull up a chair" in await words_of(node.nobody, "/")


async def test_every_node_shows_a_new_name(two_nodes):
    succeeded(await (await moderator_of(two_nodes[0])).post(SAVE, {"name": "Meeple Guild"}))

    async def renamed():
        return "Meeple Guild" in await words_of(two_nodes[1].nobody, "/lobby")

    await eventually(renamed)


async def test_the_next_event_is_the_first_to_start_that_the_reader_may_know_of(sqlite_node, clock):
    node, ada = sqlite_node, await moderator_of(sqlite_node)
    (ben,) = await accounts(node, "Ben")

    async def plan(name, organiser, hours, **more):
        start = hours and clock.now() + 3600 * hours
        return await evening(node, organiser=organiser, name=name, starts_at=start, **more)

    async def shown(reader=node.nobody):
        return (await words_of(reader, "/")).partition("Next event ")[2].partition(" ")[0]

    await plan("Member's", ben, 1)
    assert await shown() == ""
    succeeded(await ada.post(SAVE, {"name": "Guild"}))
    assert await shown() == "Member&#39;s"
    await plan("Whenever", ada, None)
    await plan("Later", ada, 9)
    sooner = await plan("Sooner", ada, 5)
    await plan("Unlisted", ada, 2, public=False)
    assert (await shown(), await shown(ada)) == ("Sooner", "Unlisted")
    await sooner.do("cancel")
    assert await shown() == "Later"

    await evening(node, 2, ada, name="Tonight", pace={"days": 3})
    assert "Under way Tonight" in await words_of(node.nobody, "/")
    clock.step(7 * 3600)
    assert await shown() == "Later"
