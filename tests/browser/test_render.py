"""The one way of updating a page."""

REDRAW = """async () => {
    const { h, render } = await import("/static/js/dom.js");
    const [list, clicks] = [document.querySelector("main"), []];
    const draw = (keys, round) =>
        render(list, keys.map((key) => {
            const marks = { "data-key": key, title: round === 1 && "first", "--round": round };
            return h("button", { ...marks, onclick: () => clicks.push(key + round) }, key, round);
        }));
    draw(["a", "b", "c"], 1);
    const kept = list.children[1];
    kept.focus();
    draw(["d", "b", "<i>"], 2);
    kept.click();
    const focused = document.activeElement === kept;
    return [list.textContent, focused, kept.title, kept.style.cssText, clicks];
}"""


def test_what_stays_keeps_its_focus_and_takes_the_new_attributes_and_listeners(visit):
    assert visit("/credits").evaluate(REDRAW) == ["d2b2<i>2", True, "", "--round: 2;", ["b2"]]
