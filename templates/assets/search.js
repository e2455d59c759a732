// The search box and its results. All state is in the URL, so links and Back work.
"use strict";
(() => {
  const { element } = bibsiteSearch;
  const AT_ONCE = 20;
  const part = (name) => document.getElementById(`search-${name}`);
  const [form, box, results, list, status, sort, more] = ["form", "box", "results", "list", "status", "sort", "more"].map(part);
  const words = JSON.parse(form.dataset.words);
  const say = (word, count = 0) => words[word].replace("{count}", count.toLocaleString(document.documentElement.lang));

  const fromAddress = () => new URLSearchParams([...new URLSearchParams(location.search)].filter(([, value]) => value));

  let state = fromAddress();
  let filters = [];
  let found = []; // the works in the order shown
  let last = {}; // the latest query and its answer, which a change of filter reuses
  let turn = 0; // an answer that arrives after a later question is dropped
  let typing = false; // a run of keystrokes is one step in the history

  const query = () => (state.get("q") ?? "").trim();
  const isSet = (name) => (name === "year" ? state.has("from") || state.has("to") : state.has(name));
  const answer = () => (last.query === query() ? last : (last = { query: query(), answer: bibsiteSearch.find(query()) })).answer;
  const order = () => (["newest", "oldest", "title"].includes(state.get("sort")) ? state.get("sort") : query() ? "relevance" : "newest");

  async function allowedBy(name, size) {
    const allowed = new Uint8Array(size);
    const chosen = state.getAll(name);
    for (const { key, works } of (await bibsiteSearch.facet(name)).values()) {
      if (name === "year" ? bibsiteSearch.inRange(key, state) : chosen.includes(key)) works.forEach((work) => (allowed[work] = 1));
    }
    return allowed;
  }

  async function matches(except) {
    const { size, facets } = await bibsiteSearch.contents();
    const set = facets.map(([name]) => name).filter((name) => name !== except && isSet(name));
    const [{ scores }, ...masks] = await Promise.all([answer(), ...set.map((name) => allowedBy(name, size))]);
    return masks.reduce((kept, mask) => kept.map((score, work) => score * mask[work]), scores);
  }

  async function ordered(scores) {
    const works = [];
    scores.forEach((score, work) => score && works.push(work));
    if (order() === "relevance") return works.sort((a, b) => scores[b] - scores[a] || a - b);
    if (order() === "newest") return works;
    if (order() === "oldest") {
      const { size, undated } = await bibsiteSearch.contents();
      const isDated = (work) => work < size - undated;
      return works.filter(isDated).reverse().concat(works.filter((work) => !isDated(work)));
    }
    const titles = await bibsiteSearch.titles();
    return works.sort((a, b) => (titles[a] < titles[b] ? -1 : titles[a] > titles[b] ? 1 : a - b));
  }

  // Marks the words that match, without touching the entries' markup. Unspaced text is marked pair by pair.
  function highlight(index) {
    if (!CSS.highlights) return;
    const unspaced = `[${index.unspaced}]`;
    const pieces = new RegExp(`(?=(${unspaced}{1,2})).|(?:(?!${unspaced})[\\p{L}\\p{M}\\p{N}])+`, "gu");
    const typed = bibsiteSearch.words(query(), index).filter((word) => word.length > 1 || word.match(new RegExp(unspaced, "u")));
    const marks = new Highlight();
    const texts = document.createTreeWalker(list, NodeFilter.SHOW_TEXT);
    while (typed.length && texts.nextNode()) {
      const text = texts.currentNode;
      for (const { 0: written, 1: pair, index: start } of text.data.matchAll(pieces)) {
        const word = bibsiteSearch.fold(pair ?? written, index);
        const hit = typed.find((each) => word.startsWith(each));
        if (!hit) continue;
        const end = start + (pair && hit === word ? pair : written).length;
        marks.add(new StaticRange({ startContainer: text, startOffset: start, endContainer: text, endOffset: end }));
      }
    }
    CSS.highlights.set("search", marks);
  }

  async function show() {
    const mine = ++turn;
    const index = await bibsiteSearch.contents();
    const active = Boolean(query()) || state.has("sort") || index.facets.some(([name]) => isSet(name));
    const works = active ? await ordered(await matches()) : [];
    // After Back, the list is as long as it was, so that the browser can scroll to where it was.
    const entries = await bibsiteSearch.entries(works.slice(0, history.state?.shown ?? AT_ONCE));
    const guessed = active && (await answer()).guessed;
    if (mine !== turn) return;
    found = works;
    list.innerHTML = entries.join("");
    const word = !works.length ? "no_results" : works.length === 1 ? "one_result" : "results";
    status.textContent = active ? say(word, works.length) + (guessed ? ` ${say("guessed")}` : "") : "";
    sort.querySelector("[value=relevance]").disabled = !query();
    sort.value = order();
    more.hidden = entries.length >= works.length;
    part("download").disabled = !works.length;
    results.hidden = part("tools").hidden = !active;
    for (const replaced of document.querySelectorAll("#listing, #search-form ~ #selected")) replaced.hidden = active;
    highlight(index);
    await Promise.all(filters.map(({ update }) => update()));
  }

  const guarded = (action) => (event) =>
    action(event).catch(() => {
      last = {};
      status.textContent = say("failed");
    });

  function change(edit, isKeystroke = false) {
    state = new URLSearchParams(state);
    edit(state);
    const written = state.toString();
    try {
      history[typing && isKeystroke ? "replaceState" : "pushState"](null, "", location.pathname + (written && `?${written}`));
    } catch {
      // Safari limits how often the history may change. The search goes on.
    }
    typing = isKeystroke;
    guarded(show)();
  }

  function restore() {
    state = fromAddress();
    box.value = state.get("q") ?? "";
    typing = false;
    guarded(show)();
  }

  box.oninput = () => change((given) => (box.value ? given.set("q", box.value) : given.delete("q")), true);
  sort.onchange = () => change((given) => (sort.value === "relevance" ? given.delete("sort") : given.set("sort", sort.value)));
  form.onsubmit = (event) => {
    event.preventDefault();
    typing = false;
  };
  part("clear").onclick = () => {
    box.value = "";
    change((given) => [...given.keys()].forEach((key) => given.delete(key)));
    box.focus();
  };
  more.onclick = guarded(async () => {
    const [mine, before] = [turn, list.children.length];
    const entries = await bibsiteSearch.entries(found.slice(before, before + 2 * AT_ONCE));
    if (mine !== turn || before !== list.children.length) return;
    list.insertAdjacentHTML("beforeend", entries.join(""));
    history.replaceState({ shown: list.children.length }, "");
    more.hidden = list.children.length >= found.length;
    highlight(await bibsiteSearch.contents());
    list.children[before].querySelector("a")?.focus();
  });
  part("download").onclick = guarded(async () => {
    const file = new Blob([(await bibsiteSearch.bibtex(found)).join("\n")], { type: "application/x-bibtex" });
    element("a", { href: URL.createObjectURL(file), download: "search.bib" }).click();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, select, textarea")) return;
    event.preventDefault();
    box.focus();
  });
  addEventListener("popstate", restore);

  guarded(async () => {
    const typedEarly = box.value && !state.has("q") && document.activeElement === box;
    if (typedEarly) box.oninput();
    else box.value = state.get("q") ?? "";
    const { facets } = await bibsiteSearch.contents();
    filters = facets.map(([name, title]) => bibsiteSearch.filter({ name, title, say, state: () => state, matches, change }));
    for (const { details, update } of filters) details.ontoggle = guarded(update);
    part("filters").append(...filters.map(({ details }) => details));
    await show();
  })();
})();
