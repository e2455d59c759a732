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
    const except = bibsiteSearch.needsAll(name, state()) ? "" : name; // a further value then narrows the results
    const [values, scores] = await Promise.all([bibsiteSearch.facet(name), matches(except)]);
    const count = (works) => works.reduce((sum, work) => sum + (scores[work] > 0), 0);
    return [...values.values()].map((value) => ({ value, key: value.key, count: count(value.works) }));
  }

  // A list of values to tick.
  function checkboxes() {
    const list = element("ul");
    const row = ({ value, key, count }) => {
      const box = element("input", { type: "checkbox", value: key, checked: state().getAll(name).includes(key) });
      const label = element("span", { dir: "auto" }, labelOf(value));
      if (value.detail) label.append(" ", element("small", {}, value.detail));
      return element("li", {}, element("label", {}, box, label, element("span", { className: "filter-count" }, count)));
    };
    list.onchange = ({ target }) =>
      change((parameters) => {
        const others = parameters.getAll(name).filter((key) => key !== target.value);
        parameters.delete(name);
        for (const key of target.checked ? [...others, target.value] : others) parameters.append(name, key);
      });
    function show(rows) {
      const focused = list.contains(document.activeElement) && document.activeElement.value;
      list.replaceChildren(...rows.map(row));
      [...list.querySelectorAll("input")].find((box) => box.value === focused)?.focus();
    }
    return { list, show };
  }

  function choices() {
    const narrow = element("input", { type: "search", placeholder: say("narrow"), ariaLabel: `${title}: ${say("narrow")}` });
    const { list, show } = checkboxes();
    const more = element("button", { type: "button", className: "filter-more", hidden: true });
    const needsAll = element("input", { type: "checkbox" });
    let turn = 0;
    let most = SHOWN;
    async function draw() {
      const mine = ++turn;
      const [all, index] = await Promise.all([counted(), bibsiteSearch.contents()]);
      if (mine !== turn) return;
      const folded = (text) => bibsiteSearch.fold(text, index);
      const typed = folded(narrow.value).split(/[\s,]+/).filter(Boolean);
      const fits = ({ value }) => typed.every((word) => (value.folded ??= folded(`${labelOf(value)} ${value.detail ?? ""}`)).includes(word));
      const chosen = state().getAll(name);
      const rows = all.filter((each) => chosen.includes(each.key) || (each.count && fits(each)));
      rows.sort((a, b) => b.count - a.count || (a.key < b.key ? -1 : 1));
      const shown = rows.filter(({ key }, n) => n < most || chosen.includes(key));
      show(shown);
      if (!shown.length) list.append(element("li", { className: "filter-none" }, say("nothing")));
      narrow.hidden = !narrow.value && rows.length <= SHORT_LIST;
      if (shown.length === rows.length && document.activeElement === more) narrow.focus();
      more.hidden = shown.length === rows.length;
      more.textContent = say("more_values", rows.length - shown.length);
      needsAll.checked = bibsiteSearch.needsAll(name, state());
    }
    narrow.oninput = draw;
    more.onclick = () => ((most *= 3), draw());
    needsAll.onchange = () => change((given) => (needsAll.checked ? given.append("all", name) : given.delete("all", name)));
    details.addEventListener("toggle", () => details.open || ([narrow.value, most] = ["", SHOWN]));
    panel.append(narrow, list, more);
    if (name === "keyword") panel.append(element("label", { className: "filter-all" }, needsAll, say("all_keywords")));
    return draw;
  }

  async function choice() {
    const chosen = state().getAll(name);
    const labels = async () => {
      const values = chosen.length ? await bibsiteSearch.facet(name) : null;
      return chosen.map((key) => labelOf(values.get(key) ?? { key }));
    };
    if (name !== "year") return chosen.length > 1 ? chosen.length : (await labels()).join();
    const [from, to] = [state().get("from"), state().get("to")];
    const range = from === to ? from : `${from ?? ""}–${to ?? ""}`;
    return [range, ...(await labels())].filter(Boolean).join(", ");
  }

  const draw = name === "year" ? bibsiteSearch.yearPanel({ panel, counted, checkboxes, say, state, change }) : choices();
  async function update() {
    badge.textContent = await choice();
    if (!details.open) return;
    // The panel starts under its button, as far as the row has room for it.
    const [row, button] = [details.parentNode, details].map((each) => each.getBoundingClientRect());
    const start = document.dir === "rtl" ? row.right - button.right : button.left - row.left;
    panel.style.setProperty("--start", `${start}px`);
    await draw();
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

// Whether a work needs every chosen value of a facet, and not just one.
bibsiteSearch.needsAll = (name, parameters) => parameters.getAll("all").includes(name);
