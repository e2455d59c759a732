// The row of filters under the search box. Each opens a panel of its values, counted under all the other filters.
"use strict";
bibsiteSearch.element = (tag, properties = {}, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

// `matches(except)` gives the scores under every filter but one; `change(edit)` edits the URL's parameters.
bibsiteSearch.filter = ({ name, title, say, state, matches, change }) => {
  const { element } = bibsiteSearch;
  const SHOWN = 40;
  const SHORT_LIST = 10;
  const badge = element("span", { className: "filter-choice" });
  const panel = element("div", { className: "filter-panel", role: "group", ariaLabel: title });
  const details = element("details", { className: "filter", name: "filter" }, element("summary", {}, title, badge), panel);
  details.dataset.facet = name;

  function labelOf({ key, label }) {
    if (name === "access") return say("open_access");
    if (name !== "language") return label || key;
    try {
      return new Intl.DisplayNames([document.documentElement.lang], { type: "language", fallback: "none" }).of(key) ?? (label || key);
    } catch {
      return key; // a language that the record wrote in words
    }
  }

  async function counted() {
    const [values, scores] = await Promise.all([bibsiteSearch.facet(name), matches(name)]);
    const count = (works) => works.reduce((sum, work) => sum + (scores[work] > 0), 0);
    return [...values.values()].map((value) => ({ value, key: value.key, count: count(value.works) }));
  }

  function choices() {
    const narrow = element("input", { type: "search", placeholder: say("narrow"), ariaLabel: `${title}: ${say("narrow")}` });
    const list = element("ul");
    let turn = 0;
    const row = ({ value, key, count }) => {
      const box = element("input", { type: "checkbox", value: key, checked: state().getAll(name).includes(key) });
      const label = element("span", { dir: "auto" }, labelOf(value));
      return element("li", {}, element("label", {}, box, label, element("span", { className: "filter-count" }, count)));
    };
    async function draw() {
      const mine = ++turn;
      const [all, index] = await Promise.all([counted(), bibsiteSearch.contents()]);
      if (mine !== turn) return;
      const folded = (text) => bibsiteSearch.fold(text, index);
      const typed = folded(narrow.value).split(/[\s,]+/).filter(Boolean);
      const fits = ({ value }) => typed.every((word) => (value.folded ??= folded(labelOf(value))).includes(word));
      const chosen = state().getAll(name);
      const rows = all.filter((each) => chosen.includes(each.key) || (each.count && fits(each)));
      rows.sort((a, b) => b.count - a.count || (a.key < b.key ? -1 : 1));
      const shown = rows.filter(({ key }, n) => n < SHOWN || chosen.includes(key));
      const focused = list.contains(document.activeElement) && document.activeElement.value;
      list.replaceChildren(...(shown.length ? shown.map(row) : [element("li", { className: "filter-none" }, say("nothing"))]));
      narrow.hidden = !narrow.value && rows.length <= SHORT_LIST;
      [...list.querySelectorAll("input")].find((box) => box.value === focused)?.focus();
    }
    narrow.oninput = draw;
    details.addEventListener("toggle", () => details.open || (narrow.value = ""));
    list.onchange = ({ target }) =>
      change((parameters) => {
        const others = parameters.getAll(name).filter((key) => key !== target.value);
        parameters.delete(name);
        for (const key of target.checked ? [...others, target.value] : others) parameters.append(name, key);
      });
    panel.append(narrow, list);
    return draw;
  }

  function range() {
    const bars = element("div", { className: "filter-bars", ariaHidden: "true" });
    const ends = ["from", "to"].map((end) => {
      const select = element("select", { name: end });
      select.onchange = () => change((given) => (select.value ? given.set(end, select.value) : given.delete(end)));
      return select;
    });
    panel.append(bars, ...ends.map((end) => element("label", { className: "filter-end" }, say(end.name), end)));
    return async () => {
      const years = (await counted()).sort((a, b) => a.key - b.key);
      const most = Math.max(1, ...years.map(({ count }) => count));
      const bar = ({ value, key, count }) => {
        const made = element("span", { className: bibsiteSearch.inRange(key, state()) ? "chosen" : "", title: `${value.label}: ${count}` });
        made.style.height = `${(100 * count) / most}%`;
        return made;
      };
      bars.replaceChildren(...years.map(bar));
      for (const end of ends) {
        const chosen = state().get(end.name) ?? "";
        const options = years.map(({ value, key, count }) => new Option(`${value.label} (${count})`, key)).reverse();
        if (chosen && !years.some(({ key }) => key === chosen)) options.unshift(new Option(`${chosen} (0)`, chosen));
        end.replaceChildren(new Option(say("any_year"), ""), ...options);
        end.value = chosen;
      }
    };
  }

  async function choice() {
    if (name === "year") {
      const [from, to] = [state().get("from"), state().get("to")];
      return from || to ? (from === to ? from : `${from ?? ""}–${to ?? ""}`) : "";
    }
    const chosen = state().getAll(name);
    if (chosen.length !== 1) return chosen.length || "";
    return labelOf((await bibsiteSearch.facet(name)).get(chosen[0]) ?? { key: chosen[0] });
  }

  const draw = name === "year" ? range() : choices();
  async function update() {
    badge.textContent = await choice();
    if (details.open) await draw();
  }
  details.onkeydown = (event) => {
    if (event.key !== "Escape" || !details.open) return;
    details.open = false;
    details.firstChild.focus();
  };
  document.addEventListener("pointerdown", ({ target }) => (details.open &&= details.contains(target)));
  // A click on a label first gives the focus to whatever encloses the panel.
  document.addEventListener("focusin", ({ target }) => (details.open &&= details.contains(target) || target.contains(details)));
  return { details, update };
};

bibsiteSearch.inRange = (year, parameters) =>
  +year >= +(parameters.get("from") || -Infinity) && +year <= +(parameters.get("to") || Infinity);
