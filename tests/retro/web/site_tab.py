"""A browser's tab on the static site, which can tell what passes between the page and its worker."""

from types import SimpleNamespace

from retro.app.launcher.launcher import Launcher
from retro.runtime.driver import Driver
from retro.window.settings import Settings
from tests.retro.web.support import Tab

SPY = """
window.seen = { sent: 0, handled: 0 };
window.Worker = class extends Worker {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", ({ data }) => {
      if (!(data instanceof ArrayBuffer)) return;
      const header = new Uint8Array(data, 4, new DataView(data).getUint32(0, true));
      Object.assign(seen, JSON.parse(new TextDecoder().decode(header)));
    });
  }
  postMessage(message, ...rest) {
    if (message.machine?.inputs) seen.sent += 1;
    super.postMessage(message, ...rest);
  }
};
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target) {
  if (target instanceof AudioDestinationNode) {
    const analyser = connect.call(this, new AnalyserNode(this.context, { fftSize: 8192 }));
    const levels = new Float32Array(analyser.fftSize);
    setInterval(() => {
      analyser.getFloatTimeDomainData(levels);
      seen.loudest = Math.max(seen.loudest ?? 0, ...levels);
    }, 50);
  }
  return connect.call(this, target);
};
"""
IS_READY = """() => {
  const pc = self.site?.window._runner?.pc;
  return Boolean(pc?.waiting || pc?.polling);
}"""


class SiteTab(Tab):
    """The site in a tab of a browser's context, whose storage outlasts the tab."""

    def __init__(self, context, link, device):
        context.add_init_script(f"if (!window.seen) {{ {SPY} }}")
        super().__init__(SimpleNamespace(new_context=lambda **device: context), link, device)

    @property
    def seen(self):
        """The latest of each field of the updates, with the `loudest` level that the speaker has had."""
        return self.page.evaluate("({ ...seen, panel: Boolean(seen.panel) })")

    @property
    def note(self):
        return self.page.locator(".note").text_content()

    def wait_until(self, condition, what="the condition"):
        super().wait_until(lambda: self.problems or condition(), what)
        assert self.problems == []

    def position(self, x, y):
        self.page.wait_for_function("seen.size")
        width, height = self.seen["size"]
        box = self.page.get_by_role("application").bounding_box()
        return box["x"] + (x + 0.5) * box["width"] / width, box["y"] + (y + 0.5) * box["height"] / height

    def key(self, name):
        self.give(lambda: self.page.get_by_role("application").press(name))

    def give(self, act):
        """Call `act` once the program wants input, as a script does. A banner or a new screen's guard would drop it."""
        self.wait_until(lambda: any(worker.evaluate(IS_READY) for worker in self.page.workers), "a wait for input")
        before = self.seen["sent"]
        act()
        self.page.wait_for_function("(before) => before < seen.sent && seen.sent <= seen.handled", arg=before)

    def choose(self, twin, *labels):
        """Click or tap strings, at the places that they have for `twin`, a `Driver` that is given the same clicks."""
        for label in labels:
            self.wait_for(label)
            place = twin._place(label, None)
            self.click(place.x, place.y)
            twin.click(label)

    def launch(self, *rows):
        """Choose rows of the launcher, such as a game and a row of its page. The twin is not given the last."""
        twin = Driver(Launcher(SimpleNamespace(settings=Settings()), in_browser=True).boot())
        self.choose(twin, *rows[:-1])
        self.wait_for(rows[-1])
        place = twin._place(rows[-1], None)
        self.click(place.x, place.y)
