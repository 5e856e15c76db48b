"""A seeded random walk over every control. The page must always equal its address loaded afresh."""

import os
import random
import time

import pytest

from webapp.lessons.registry import LESSONS

TURNS = int(os.environ.get("WALK_TURNS", "8"))  # set it higher for a longer search
ROLES = ["button", "link", "switch", "slider", "textbox", "combobox", "checkbox", "radio"]
TEXTS = ["", "1", "4,0", "abc", "1 2 3", "1 2; 3 4", "010/111", "no;good!"]

# Time runs five times as fast, and `busy` counts requests under way; `isBad` spoils them.
NETWORK = """(seed) => {
  window.isBad = false;
  const [now, wait, send] = [performance.now.bind(performance), setTimeout, fetch];
  performance.now = () => 5 * now();
  window.setTimeout = (task, ms = 0, ...args) => wait(task, ms / 5, ...args);
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  window.busy = 0;
  window.fetch = async (...request) => {
    busy++;
    try {
      const luck = isBad ? random() : 1;
      if (isBad) await new Promise((resolve) => setTimeout(resolve, 1000 * random()));
      if (luck < 0.1) throw new TypeError("Failed to fetch");
      const status = [200, 403, 429, 503][Math.floor(4 * random())];
      if (luck < 0.2) return new Response("<h1>A proxy</h1>", { status });
      const reply = await send(...request);
      await reply.clone().text();
      return reply;
    } finally {
      wait(() => busy--, 20);
    }
  };
}"""

# Choosing and acting are one step, so a reply cannot take the control away in between. It can while
# Playwright is handing the controls over, and a click on a detached link would be a real load.
ACT = """(controls, [draw, value, text]) => {
  // What stands beside the figure is the viewer's own choice, and not in the address.
  const usable = controls.filter((control) => control.isConnected).filter(
    (control) => control.pathname !== "/life" && !control.download && control.name !== "side",
  );
  // Untried controls come first. A board's cells count as one, or they would crowd out the rest.
  const tried = (window.tried ??= new Set());
  const nameOf = (each) => each.ariaLabel ?? (each.textContent.trim() || each.name);
  const kindOf = (each) => (each.closest("[data-testid=figure]") ? "figure" : nameOf(each));
  const all = [...Map.groupBy(usable, kindOf)];
  const untried = all.filter(([kind]) => !tried.has(kind));
  // Of those, this lesson's own links go first, before the walk wanders off to another.
  const own = untried.filter(([, [each]]) => each.pathname === location.pathname);
  const groups = own.length && !isBad ? own : untried.length ? untried : all;
  if (!groups.length) return "nothing";
  const [kind, group] = groups[Math.floor(draw * groups.length)];
  tried.add(kind);
  const control = group[Math.floor(value * group.length)];
  const name = nameOf(control);
  const pick = (count) => Math.floor(value * 1e6) % count;
  control.focus();
  if (control.matches("select")) control.selectedIndex = pick(control.length);
  else if (control.type === "range") control.value = pick(Number(control.max) + 1);
  else if (/^text/.test(control.type)) control.value = control.name === "answer" ? "1" : text;
  else {
    control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    return `click ${name}`;
  }
  control.dispatchEvent(new Event("input", { bubbles: true }));
  return `set ${control.name || control.id} to ${control.value}`;
}"""

# What the user sees, less what an address does not hold: the speed, and an answer not yet taken.
LOOK = """() => {
  const seen = [document.title];
  for (const each of document.querySelectorAll("main *")) {
    if (each.closest("[role=status], #speed, #quiz .error") || each.type === "hidden") continue;
    const texts = [...each.childNodes].filter((node) => node instanceof Text);
    const facts = [each.localName, texts.map((node) => node.data).join("").trim()];
    facts.push(each.ariaLabel, each.ariaPressed, each.ariaChecked, each.ariaCurrent);
    if (each.matches("input, textarea, select") && each.name !== "answer") {
      facts.push(each.value, each.checked);
    }
    if (each.closest("[data-testid=figure], svg")) {
      // An <svg> in the HTML namespace has the same markup, but it paints nothing.
      const box = each.getBoundingClientRect();
      facts.push(each.namespaceURI, [...each.classList], box.width + box.height > 0);
    }
    seen.push(facts.join("|"));
  }
  return seen;
}"""
IS_QUIET = "() => !busy && !document.getElementById('notice').textContent"


def act(page, rng):
    if rng.random() < 0.1:
        way = rng.choice(["back", "back", "forward"])
        page.evaluate(f"window.navigation?.canGo{way.title()} && history.{way}()")
        return way
    main = page.get_by_role("main")
    controls = main.get_by_role(ROLES[0])
    for role in ROLES[1:]:
        controls = controls.or_(main.get_by_role(role))
    return controls.evaluate_all(ACT, [rng.random(), rng.random(), rng.choice(TEXTS)])


def assert_equals_fresh_load(page, fresh, actions):
    """Polled, because typing is sent after a pause and the address may lag a moment."""
    deadline = time.monotonic() + 15
    loaded = expected = None
    while True:
        page.wait_for_function(IS_QUIET)
        page.get_by_role("button", name="Pause").evaluate_all("all => all[0]?.click()")
        if page.url != loaded:
            fresh.goto(loaded := page.url)
            expected = fresh.evaluate(LOOK)
        seen = page.evaluate(LOOK)
        if seen == expected or time.monotonic() > deadline:
            break
    assert seen == expected, f"{page.url} after {actions}"


@pytest.mark.parametrize("path", [lesson.path for lesson in LESSONS])
def test_a_page_reached_by_clicking_equals_its_address(page, path):
    rng = random.Random(path)
    page.add_init_script(f"({NETWORK})({rng.randrange(1, 10**6)})")
    fresh = page.context.new_page()
    page.goto(path)
    page.wait_for_selector("[data-htmx-powered]", state="attached")
    actions = []
    for turn in range(TURNS + TURNS // 3):
        is_bad = turn >= TURNS
        page.evaluate("bad => { isBad = bad; }", is_bad)
        # On a bad network, people act again before the last action has shown.
        actions += [act(page, rng) for _ in range(rng.randint(3, 5) if is_bad else 1)]
        assert_equals_fresh_load(page, fresh, actions)
