"""The table as a person uses it: by pointing at the board, or with the keyboard."""

from random import Random

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import primeclimb as pc
from primeclimb.games import Session
from primeclimb.learn import Fact

expect.set_options(timeout=30_000)

FOCUSED = "selector => document.activeElement.matches(selector)"
RECORD = "import('./js/common/storage.js').then(storage => storage.savedGame().ticket.record)"
REMEMBER = """settings => import('./js/common/storage.js')
    .then(storage => Object.entries(settings).forEach(setting => storage.remember(...setting)))"""
MIDDLE = """selector => {
    const target = [...document.querySelectorAll(selector)].findLast((element) => !element.disabled);
    if (!target) return null;
    if (!target.closest("#board")) target.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = target.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
EMPTY_BOARDS = """() => {
    const drawn = [...document.querySelectorAll(".board")].map((board) => [board, [...board.children]]);
    for (const [board] of drawn) board.replaceChildren();
    return () => drawn.forEach(([board, shapes]) => board.append(...shapes));
}"""
AS_SAFARI_15 = """
    for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
    delete Object.groupBy; delete Promise.withResolvers;
    delete AbortSignal.timeout; delete AbortSignal.any;"""
PAWNS = "pawns => pawns.map(({dataset}) => [Number(dataset.seat), Number(dataset.space)])"


class Tab:
    def __init__(self, page, url, pace="instant"):
        self.page = page
        self.problems = []
        page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("request", lambda request: url in request.url or self.problems.append(request.url))
        page.add_init_script(AS_SAFARI_15)
        page.goto(url)
        page.locator("#setup-form[aria-busy=false]").wait_for()
        self.remember(pace=pace, taught=True, sound=False)

    def remember(self, **settings):
        self.page.evaluate(REMEMBER, settings)

    def close(self):
        """Leave no setting behind for the next tab."""
        if not self.page.is_closed():
            self.page.evaluate("() => { try { localStorage.clear(); } catch {} }")
            self.page.close()

    def forgive(self, words):
        """Chromium logs each failed request, which is no fault of the page when the test caused it."""
        self.problems[:] = [problem for problem in self.problems if words not in problem]

    def check_access(self):
        """axe-core's checks. A board is one named image to it, and its many shapes are slow to go through."""
        # Its preloading looks for imported style sheets in the wrong folder.
        options = {"resultTypes": ["violations"], "preload": False}
        put_back = self.page.evaluate_handle(EMPTY_BOARDS)
        found = Axe().run(self.page, options=options)
        put_back.evaluate("putBack => putBack()")
        assert found.violations_count == 0, found.generate_report()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def settle(self):
        self.page.wait_for_function(
            "() => !window.setup?.open && window.table?.ariaBusy === 'false'", polling=40
        )

    def choose(self, rules):
        self.page.locator(f'input[name=rules][value="{rules}"]').dispatch_event("click")
        self.described()

    def described(self):
        self.page.locator("#setup-form[aria-busy=false]").wait_for()

    def switch(self, setting):
        self.button("Menu").click()
        self.page.locator("#menu").get_by_label(setting).click()
        self.page.keyboard.press("Escape")

    def new_game(self, rules="duel", seats=("", "vtable"), seed=1, sums=False):
        """An empty seat is a person's."""
        self.choose(rules)
        for seat, bot in enumerate(seats):
            if seat >= 2:
                self.button("Add a player").click()
            self.page.get_by_label(f"Who plays seat {'ABCD'[seat]}").select_option(bot)
        for box in self.page.get_by_label("Do the sums").all():
            box.set_checked(sums)
        self.page.get_by_text("the same dice again").click()
        self.page.get_by_label("Seed").fill(str(seed))
        self.button("Start").click()
        self.settle()

    def open(self, session):
        if not self.has("#setup[open]"):
            self.page.locator("#open-setup").dispatch_event("click")
        file = {"name": "game.txt", "mimeType": "text/plain", "buffer": session.dumps().encode()}
        self.page.locator("#record-file").set_input_files(file)
        self.settle()

    def session(self):
        return Session.loads(self.page.evaluate(RECORD))

    def pawns(self):
        """The pawns as the board shows them."""
        shown = sorted(self.page.locator("#board .pawn").evaluate_all(PAWNS))
        return tuple((low[1], high[1]) for low, high in zip(shown[::2], shown[1::2], strict=True))

    def click(self, selector):
        """With the mouse, so whatever lies on top gets it. A locator's click costs three times as much."""
        self.page.mouse.click(*self.page.wait_for_function(MIDDLE, arg=selector, polling=40).json_value())

    def has(self, selector):
        return self.page.evaluate("selector => document.querySelector(selector) !== null", selector)

    def press(self, selector):
        """Tab round to a control, and press Enter on it."""
        for _ in range(60):
            if self.page.evaluate(FOCUSED, selector):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"the keyboard cannot reach {selector}")

    def pick_pawn(self, seat, space):
        self.click(f'#board .pawn[data-seat="{seat}"][data-space="{space}"]')

    def point(self, step):
        """Pick the die or card, the pawn, and then the lit space; any other step has a button."""
        light = f'#board .light[data-step="{step}"]'
        if tool := _tool(step):
            self.click(tool)
        if step.source is None or step.kind == "steal":
            return self.click(f'.options [data-step="{step}"]')
        if not self.has(f'.options [data-step="{step}"]'):
            self.pick_pawn(step.seats[0] if step.seats else step.player, step.source)
        if step.kind == "swap":
            return self.pick_pawn(step.seats[1], step.target)
        # A tap on a pawn that could move picks it, and a space that two sums light plays the first.
        if not self.has(light) or self.has(f'#board .pawn.ready[data-space="{step.target}"]'):
            return self.click(f'.options [data-step="{step}"]')
        return self.click(light)

    def type(self, step):
        if tool := _tool(step):
            self.press(tool)
        option = f'.options [data-step="{step}"]'
        if not self.has(option):
            self.press(_pawn_button(step))
        self.press(option)

    def work_out(self, step):
        """Do a step's sum, typing the answer."""
        if step.op:
            if not self.has(f'{_tool(step)}[aria-pressed="true"]'):
                self.click(_tool(step))
            if not self.has(f'{_pawn_button(step)}[aria-pressed="true"]'):
                self.click(_pawn_button(step))
            self.click(f'[data-op="{step.op}"]')
        elif fact := Fact.of(step):
            self.click(f'[data-sum="{fact.text}"]')
        else:
            return self.point(step)
        return self.answer(step.target)

    def answer(self, number):
        self.page.wait_for_function(FOCUSED, arg="#answer", polling=40)
        self.page.keyboard.insert_text(str(number))
        self.page.keyboard.press("Enter")
        return self.page.wait_for_function("() => !window.answer", polling=40)

    def play(self, move, how):
        for step in move.steps:
            self.settle()
            how(step)
        self.settle()

    def play_to_the_end(self, how=None):
        """Play as `vtable` would, checking the board against the engine. Returns the kinds of step taken."""
        kinds = set()
        while (state := self.session().state).phase != "over":
            assert self.pawns() == state.pawns
            if state.phase == "move":
                step = pc.bots.vtable(state, Random(0)).steps[0]
                (how or self.point)(step)
                kinds.add(step.magic or step.kind)
            else:
                (self.press if how == self.type else self.click)("#chance")
            self.settle()
        assert self.pawns() == state.pawns
        return kinds


def _tool(step):
    if step.kind == "die":
        return f'[data-tool="die:{step.operand}"]'
    return f'[data-tool="card:{step.card}"]' if step.kind in ("shift", "sweep", "restrict") else None


def _pawn_button(step):
    owner = step.seats[0] if step.seats else step.player
    return f'.pick-pawn [aria-label$=" on {step.source or "Start"}"]:has(.seat-{owner})'
