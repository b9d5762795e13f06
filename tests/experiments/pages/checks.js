// Runs at the end of each page under test, and tells frames.html the verdict. See .ci/checks/pages.
"use strict";
{
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const expect = (what, actual, wanted) => {
    if (JSON.stringify(actual) !== JSON.stringify(wanted)) throw new Error(`${what} is ${JSON.stringify(actual)}`);
  };
  const enter = (selector, value) => Object.assign(one(selector), { value }).dispatchEvent(new Event("input"));
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const states = () => all("#plans svg").map((svg) => svg.getAttribute("aria-label"));
  const tower = (largest) => `[${Array.from({ length: largest }, (_, index) => largest - index).join(", ")}]`;

  const checks = {
    report() {
      expect("the order", all("section").map(({ id }) => id),
             ["disagreements", "coverage", "means", "cactus", "scatter", "scaling", "runs"]);
      expect("the number of plots", all("svg").length, 3);
      for (const svg of all("svg")) {
        const frame = svg.getBoundingClientRect();
        const outside = [...svg.querySelectorAll("text")].filter((text) => {
          const box = text.getBoundingClientRect();
          return box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom;
        });
        expect("the clipped text", outside.map((text) => text.textContent), []);
        expect("a log axis", svg.textContent.includes("log scale"), true);
      }
      expect("the first name", one("#runs td").textContent, "</script><img src=x>");
      expect("the page", one("#range").textContent, "1–100 of 120");
      one("#next").click();
      expect("the last page's size", all("#runs tbody tr").length, 20);
      const lengths = () => [...new Set(texts("#runs td:nth-child(5)"))];
      all("#runs th button")[4].click();
      expect("the rising lengths", lengths(), ["7", "15", "1023"]);
      all("#runs th button")[4].click();
      expect("the falling lengths", lengths(), ["1023", "15", "7"]);
      enter("#filter", "FOUR bfs");
      expect("the filtered page", one("#range").textContent, "1–20 of 20");
    },

    towers() {
      const both = (state) => [state, state];
      expect("the labels", texts("#plans h2"), ["recursive", "<img src=x>"]);
      press("End");
      expect("the end", states(), both(`[] [] ${tower(20)}`));
      expect("the position", one("#position").textContent, "Move 1,048,575 of 1,048,575");
      enter("#scrub", 2 ** 19 - 1);
      one("#forward").click();
      expect("the middle", states(), both(`[] ${tower(19)} [20]`));
      expect("the move", texts(".move"), both("524,288. Move disc 20 from A to C"));
      press("ArrowLeft");
      expect("the state before", states(), both(`[20] ${tower(19)} []`));
      press("Home");
      expect("the start", states(), both(`${tower(20)} [] []`));
    },

    tiles() {
      press("ArrowRight");
      expect("the second board", states(), ["1 0 2 3 4 5 6 7 8"]);
      press("Home");
      // Chromium holds back the frames of a page that nobody sees, so the check supplies them.
      const frames = [];
      window.requestAnimationFrame = (frame) => frames.push(frame);
      press(" ");
      expect("the button", one("#play").textContent, "Pause");
      for (let now = 0; now < 1000; now += 20) frames.shift()?.(now);
      expect("the board after playing", states(), ["0 1 2 3 4 5 6 7 8"]);
      expect("the button at the end", one("#play").textContent, "Play");
    },
  };

  onload = () => {
    try {
      checks[name]();
      expect("what it loads", all("[src], [href]").map((element) => element.getAttribute("src")), ["checks.js"]);
      expect("the sideways overflow", document.documentElement.scrollWidth - document.documentElement.clientWidth, 0);
      parent.postMessage(`passed ${name}`, "*");
    } catch (error) {
      parent.postMessage(`FAILED ${name}: ${error.message}`, "*");
    }
  };
}
