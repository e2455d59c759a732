// The Year filter: a range, and a box each for undated and forthcoming works.
"use strict";
{
  const search = bibsiteSearch;
  const isYear = (key) => !Number.isNaN(+key);

  // Whether the URL's parameters let a year, "undated" or "forthcoming" through.
  function allowsYear(key, parameters) {
    const [from, to, others] = [parameters.get("from"), parameters.get("to"), parameters.getAll("year")];
    if (others.includes(key)) return true;
    if (!from && !to) return !others.length;
    return +key >= +(from || -Infinity) && +key <= +(to || Infinity);
  }

  const withEnd = (parameters, end, year) => (year ? parameters.set(end, year) : parameters.delete(end));

  // Fills the panel, and returns the function that brings it up to date. See `filter` for the arguments.
  function yearPanel({ panel, counted, checkboxes, say, state, change }) {
    const { element } = search;
    const bars = element("div", { className: "filter-bars", ariaHidden: "true" });
    const ends = ["from", "to"].map((end) => {
      const select = element("select", { name: end });
      select.onchange = () => change((given) => withEnd(given, end, select.value), select);
      return select;
    });
    const others = checkboxes();
    panel.append(bars, ...ends.map((end) => element("label", { className: "filter-end" }, say(end.name), end)), others.list);

    return async () => {
      const all = await counted();
      const years = all.filter(({ key }) => isYear(key)).sort((a, b) => a.key - b.key);
      const most = Math.max(1, ...years.map(({ count }) => count));
      const bar = ({ value, key, count }) => {
        const made = element("span", { className: allowsYear(key, state()) ? "chosen" : "", title: `${value.label}: ${count}` });
        made.style.height = `${(100 * count) / most}%`;
        return made;
      };
      bars.replaceChildren(...years.map(bar));
      for (const end of ends) {
        // Beside each year stands the number of results that choosing it gives.
        const option = (label, year) => {
          const parameters = new URLSearchParams(state());
          withEnd(parameters, end.name, year);
          const results = all.reduce((sum, { key, count }) => sum + (allowsYear(key, parameters) ? count : 0), 0);
          return new Option(`${label} (${results})`, year);
        };
        const chosen = state().get(end.name) ?? "";
        const options = years.map(({ value, key }) => option(value.label, key)).reverse();
        if (chosen && !years.some(({ key }) => key === chosen)) options.unshift(option(chosen, chosen));
        end.replaceChildren(option(say("any_year"), ""), ...options);
        end.value = chosen;
      }
      others.show(all.filter(({ key }) => !isYear(key)));
    };
  }

  Object.assign(search, { allowsYear, yearPanel });
}
