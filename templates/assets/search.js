// The search box and the state of its results. All state is in the URL, so links and Back work.
"use strict";
(() => {
  const search = bibsiteSearch;
  // Loaded from here, so that an owner's own search.html need not name them.
  const SCRIPTS = ["words", "forms", "match", "phrases", "identifiers", "query", "reference", "find", "results", "years"];
  const AT_ONCE = 20;
  const PAUSE = 200; // milliseconds without a key, before the work that can wait
  const BATCH = 5; // files to load at a time between keys, so that a key never waits behind many
  const ENTRY_HEIGHT = 85; // pixels, with a line each for title, names and venue
  const WAITS = { loading: 400, slow: 6000 }; // milliseconds without an answer, before the status says so
  const folder = new URL(".", document.currentScript.src);
  const part = (name) => document.getElementById(`search-${name}`);
  const [form, box, results, list, status, sort, more] = ["form", "box", "results", "list", "status", "sort", "more"].map(part);
  const savers = [part("download"), ...part("tools").querySelectorAll("[data-format]")];
  const words = JSON.parse(form.dataset.words);
  const { lang } = document.documentElement;
  const [plurals, numbers] = [new Intl.PluralRules(lang), new Intl.NumberFormat(lang, { numberingSystem: "latn" })];
  // A language with more plural forms has words such as `results_few`.
  const say = (word, count = 0) => (words[`${word}_${plurals.select(count)}`] || words[word]).replace("{count}", numbers.format(count));

  const fromAddress = () => new URLSearchParams([...new URLSearchParams(location.search)].filter(([, value]) => value));

  let state = fromAddress();
  let filters = null;
  let shown = { works: [] }; // the results in their order, their answer, and how many are listed
  let turn = 0; // an answer that arrives after a later question is dropped
  let lastControl = null; // a run of changes in one control is one step in the history
  let isAddressBehind = false; // it lacks the last keys
  let isStuck = false; // Enter then starts afresh

  const query = () => (state.get("q") ?? "").trim();
  const isSet = (name) => state.has(name) || (name === "year" && (state.has("from") || state.has("to")));
  const isOffered = (name) => name !== "relevance" && [...sort.options].some(({ value }) => value === name);
  const order = () => (isOffered(state.get("sort")) ? state.get("sort") : query() ? "relevance" : "newest");

  // The contents, once the other scripts have loaded and the filters are in place.
  const ready = search.remembered(async () => {
    const [index] = await Promise.all([search.contents(), ...SCRIPTS.map((name) => search.load(`${folder}search-${name}.js`))]);
    if (filters) return index;
    filters = index.facets.map(([name, title]) => search.filter({ name, title, say, state: () => state, matches, change }));
    for (const { details, update } of filters) details.ontoggle = () => watched(update);
    part("filters").append(...filters.map(({ details }) => details));
    if (index.cited) sort.append(new Option(say("citations"), "citations"));
    return index;
  });

  async function allowedBy(name, size) {
    const chosen = new Set(state.getAll(name));
    const counts = new Uint16Array(size);
    for (const { key, works } of (await search.facet(name)).values()) {
      if (name === "year" ? search.allowsYear(key, state) : chosen.has(key)) works.forEach((work) => counts[work]++);
    }
    const needed = search.needsAll(name, state) ? chosen.size : 1;
    return counts.map((count) => count >= needed);
  }

  async function matches(except, answer = search.find(query(), false)) {
    const { size, facets } = await ready();
    const set = facets.map(([name]) => name).filter((name) => name !== except && isSet(name));
    const [{ scores }, ...masks] = await Promise.all([answer, ...set.map((name) => allowedBy(name, size))]);
    return masks.reduce((kept, mask) => kept.map((score, work) => score * mask[work]), scores);
  }

  function summary(works, answer) {
    const isDraft = answer.postponed.length > 0;
    if (!works.length && isDraft) return say("loading");
    const [near, unsure] = [answer.isNear, answer.isUnsure].map((test) => works.filter(test).length);
    return [
      say(!works.length ? "no_results" : works.length === 1 ? "one_result" : "results", works.length),
      near && (near === works.length ? say("guessed") : say("some_guessed", near)),
      unsure && say("unsure", unsure),
      works.length && answer.asReference && say("as_reference"),
      isDraft && say("loading"),
    ]
      .filter(Boolean)
      .join(" ");
  }

  function replaceListing(isReplaced) {
    results.hidden = part("tools").hidden = !isReplaced;
    for (const replaced of document.querySelectorAll("#listing, #search-form ~ #selected")) replaced.hidden = isReplaced;
  }

  function afterPause(action) {
    const mine = turn;
    setTimeout(() => mine === turn && action(), PAUSE);
  }

  function listEntries(entries, index) {
    afterPause(search.append(list, shown.works.slice(shown.listed), entries, shown.answer, index, say));
    shown.listed += entries.length;
    more.hidden = shown.listed >= shown.works.length;
  }

  // A visitor may have moved into a draft's results by the time that the exact ones arrive.
  function replaceEntries(entries, index) {
    const firstLink = (item) => item?.querySelector("a");
    const visited = firstLink([...list.children].find((item) => item.contains(document.activeElement)));
    list.replaceChildren();
    listEntries(entries, index);
    const links = visited ? [...list.children].map(firstLink) : [];
    (links.find((link) => link?.href === visited.href) ?? links[0])?.focus({ preventScroll: true });
  }

  async function listUpTo(count) {
    const mine = shown;
    const [index, entries] = await Promise.all([ready(), search.entries(shown.works.slice(0, count))]);
    if (mine === shown) listEntries(entries.slice(shown.listed), index);
  }

  async function listBelowWindow() {
    const mine = shown;
    while (mine === shown && !more.hidden && shown.listed < AT_ONCE) await listUpTo(Math.min(AT_ONCE, shown.listed + BATCH));
  }

  // Replaces a draft with the exact answer.
  async function settle({ postponed }) {
    const mine = turn;
    for (let n = 0; n < postponed.length && mine === turn; n += BATCH) {
      await Promise.all(postponed.slice(n, n + BATCH).map((address) => search.load(address)));
    }
    if (mine === turn) await show({ isTyping: true, inHaste: false });
  }

  function entriesInWindow() {
    const room = innerHeight - status.getBoundingClientRect().bottom;
    return Math.min(AT_ONCE, Math.max(1, Math.ceil(room / ENTRY_HEIGHT)));
  }

  // Loading files is what takes time. So a key waits only for the entries in the window, and may get a draft answer.
  async function show({ isTyping, inHaste = isTyping }) {
    const mine = turn;
    // After Back, the list is as long as it was, so that the browser can scroll to where it was.
    const count = isTyping ? Math.max(entriesInWindow(), shown.listed ?? 0) : (history.state?.shown ?? AT_ONCE);
    const index = await ready();
    const active = Boolean(query()) || state.has("sort") || index.facets.some(([name]) => isSet(name));
    const answer = await search.find(query(), inHaste);
    const works = active ? await search.ordered(await matches("", answer), order(), answer) : [];
    if (mine !== turn) return;
    const entries = await search.entries(works.slice(0, count));
    if (mine !== turn) return;
    const isDraft = answer.postponed.length > 0;
    shown = { works, answer, listed: 0, summary: active ? summary(works, answer) : "" };
    replaceEntries(entries, index);
    status.textContent = shown.summary;
    sort.querySelector("[value=relevance]").disabled = !query();
    sort.value = order();
    for (const saver of savers) saver.disabled = !works.length || isDraft;
    replaceListing(active);
    if (isDraft) afterPause(() => watched(() => settle(answer)));
    else if (isTyping) afterPause(() => listBelowWindow().catch(() => {})); // the More button can try again
    await Promise.all(filters.map(({ update }) => update()));
  }

  // Runs an action that loads something, and says so if it takes long or fails.
  async function watched(action) {
    const mine = turn;
    let hasSpoken = false;
    const tell = (word) => {
      if (mine !== turn) return;
      status.textContent = say(word);
      hasSpoken = true;
      isStuck = true;
      results.ariaBusy = word !== "failed";
      for (const saver of savers) saver.disabled ||= !shown.answer;
    };
    const timers = Object.entries(WAITS).map(([word, wait]) => setTimeout(tell, wait, word));
    try {
      await action();
      if (mine !== turn) return;
      if (hasSpoken) [status.textContent, isStuck] = [shown.summary ?? "", false];
      results.ariaBusy = false;
    } catch {
      tell("failed");
      if (mine !== turn || shown.answer) return;
      list.replaceChildren(); // they answered an earlier question
      replaceListing(false);
    } finally {
      timers.forEach(clearTimeout);
    }
  }

  // Until the new results are there, the old ones can be neither saved nor continued.
  function ask(isTyping = false) {
    turn++;
    isStuck = false;
    shown = { works: [] };
    watched(() => show({ isTyping }));
  }

  function writeAddress(control) {
    const written = state.toString();
    try {
      history[control && control === lastControl ? "replaceState" : "pushState"](null, "", location.pathname + (written && `?${written}`));
    } catch {
      // Safari limits how often the history may change. The search goes on.
    }
    lastControl = control;
    isAddressBehind = false;
  }

  const catchUpAddress = () => void (isAddressBehind && writeAddress(box));

  function change(edit, control = null) {
    catchUpAddress();
    state = new URLSearchParams(state);
    edit(state);
    writeAddress(control);
    ask();
  }

  // A change of address would take a fifth of a key's time, so it waits for a pause.
  function type() {
    state = new URLSearchParams(state);
    if (box.value) state.set("q", box.value);
    else state.delete("q");
    isAddressBehind = true;
    ask(true);
    afterPause(catchUpAddress);
    ahead(() => search.anticipatePhrase(box.value));
  }

  function restore() {
    state = fromAddress();
    box.value = state.get("q") ?? "";
    lastControl = null;
    isAddressBehind = false;
    ask();
  }

  // Does between keys what a later key would wait for. What fails is tried again, and reported, when a query needs it.
  const ahead = (action) => ready().then(action).catch(() => {});

  // A search for a rare letter loads little beyond what every word needs, and has the browser compile these scripts.
  const rehearse = search.remembered(async () => {
    const answer = await search.find("x");
    const works = await search.ordered(answer.scores, "relevance", answer);
    await search.entries(works.slice(0, 1));
  });

  box.onfocus = () => ahead(() => rehearse());
  box.oninput = type;
  box.onblur = catchUpAddress;
  sort.onchange = () => change((given) => (sort.value === "relevance" ? given.delete("sort") : given.set("sort", sort.value)), sort);
  form.onsubmit = (event) => {
    event.preventDefault();
    catchUpAddress();
    lastControl = null;
    if (!isStuck) return;
    search.startAfresh();
    ask();
  };
  // A form with several text boxes and no button is not submitted by Enter.
  box.onkeydown = (event) => void (event.key === "Enter" && !event.isComposing && form.onsubmit(event));
  part("clear").onclick = () => {
    box.value = "";
    change((given) => [...given.keys()].forEach((key) => given.delete(key)));
    box.focus();
  };
  more.onclick = () =>
    watched(async () => {
      const [mine, items] = [shown, list.children.length];
      if (!shown.answer) return;
      await listUpTo(shown.listed + 2 * AT_ONCE);
      if (mine !== shown) return;
      history.replaceState({ shown: shown.listed }, "");
      list.children[items].querySelector("a")?.focus();
    });
  for (const saver of savers) {
    saver.onclick = () => shown.answer && watched(() => search.save(shown.works, saver.dataset.format ?? "bibtex"));
  }
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, select, textarea")) return;
    event.preventDefault();
    box.focus();
  });
  addEventListener("popstate", restore);

  const typedEarly = box.value && !state.has("q") && document.activeElement === box;
  if (typedEarly) type();
  else restore();
})();
