// The review page. An answer shows at once and is saved behind it; the list of doubts is renewed in the pauses.
import { comparison, contradictions, element } from "./compare.js";

const PAUSE = 600; // milliseconds without an answer before the list is renewed
const SETTLING = 500; // milliseconds for which keys do nothing after a doubt went by itself
const ROWS = 200; // of a long list, at a time
const VERDICTS = { same: "Same", different: "Different", correct: "Corrected", leave: "Left as it is" };
const token = document.querySelector("meta[name=token]").content;
const [main, nav, status, undoButton] = ["main", "kinds", "status", "undo"].map(id => document.getElementById(id));

let listing = null; // the server's, without the doubts that have been answered since
let view = { name: "card", kind: "", id: "" };
let shortcuts = {}; // what each key does in this view
let most = 0; // doubts at any time, for the progress bar
let saving = Promise.resolve(); // changes go to the server one after the other
let pending = 0;
let lastChange = 0;
let deafUntil = 0;
const done = []; // what can be undone, the latest last

const sleep = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const ofKind = kind => listing.doubts.filter(doubt => doubt.kind === kind);
const current = () => listing.doubts.find(doubt => doubt.id === view.id);
const suggestion = doubt => doubt.choices?.find(choice => choice.suggested);

function say(message, isFault = false) {
  status.textContent = message;
  status.className = isFault ? "fault" : "";
}

// Talking to the server

async function ask(path, body) {
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, { ...options, headers: { "X-Bibsite-Token": token } }).catch(() => {
    throw new Error("bibsite serve does not answer. Start it, and load this page again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.status === 202 ? null : response.json();
}

function send(path, body) {
  pending++;
  const sent = saving.then(async () => ask(path, await body));
  saving = sent.catch(() => {}).then(() => {
    pending--;
    lastChange = performance.now();
  });
  return sent;
}

async function follow() {
  let version = "";
  let known = -1; // the change that the listing includes
  for (;; await sleep(150)) {
    const change = lastChange;
    if (document.hidden || pending || (change && performance.now() - change < PAUSE)) continue;
    try {
      const news = known !== change || (await (await fetch(`../version?after=${version}`)).text()) !== version;
      const fresh = news && (await ask("doubts"));
      if (fresh && !pending && change === lastChange) {
        if (known < 0) say("");
        [version, known] = [fresh.version, change];
        adopt(fresh);
      }
    } catch (fault) {
      say(fault.message, true);
      known = -1;
      await sleep(2000);
    }
  }
}

// What the owner is looking at or typing in is left alone, unless it has changed.
function adopt(fresh) {
  const shown = () => JSON.stringify({ card: current, batch: () => ofKind(view.kind) }[view.name]?.() ?? listing);
  const [before, id] = [listing && shown(), view.id];
  listing = fresh;
  document.title = `Review: ${fresh.title}`;
  Object.assign(document.getElementById("site"), { href: fresh.site, textContent: fresh.title });
  if (shown() === before) return drawFrame();
  draw();
  if (before && view.id !== id) deafUntil = performance.now() + SETTLING;
}

// Answering

function settle(doubts, path, body, message, draft) {
  const ids = new Set(doubts.map(doubt => doubt.id));
  const step = { doubts, view: { ...view, draft }, message, order: listing.doubts.map(doubt => doubt.id) };
  if (doubts.length) view = { ...view, id: neighbour(1, ids), draft: null };
  listing.doubts = listing.doubts.filter(doubt => !ids.has(doubt.id));
  step.change = send(path, body).catch(fault => {
    if (done.includes(step)) done.splice(done.indexOf(step), 1);
    restore(step);
    say(`Not saved: ${fault.message}`, true);
    return { added: [], removed: [] };
  });
  done.push(step);
  say(message);
  draw();
}

function choose(doubt, choice) {
  settle([doubt], "answers", [choice.answer], `${choice.label} — ${doubt.summary}`);
}

function restore(step) {
  const present = new Set(listing.doubts.map(doubt => doubt.id));
  const places = new Map(step.order.map((id, at) => [id, at]));
  const place = doubt => places.get(doubt.id) ?? places.size;
  listing.doubts = [...listing.doubts, ...step.doubts.filter(doubt => !present.has(doubt.id))];
  listing.doubts.sort((one, other) => place(one) - place(other));
  for (const doubt of step.doubts) listing.kinds[doubt.kind] ??= doubt.kind;
  view = step.view;
  draw();
}

function undo() {
  const step = done.pop();
  if (!step) return;
  const reverse = step.change.then(change => ({ added: change.removed, removed: change.added }));
  send("entries", reverse).catch(fault => say(`Not undone: ${fault.message}`, true));
  restore(step);
  say(`Undone: ${step.message}`);
}

// The id of the next doubt in that direction, going round at the ends.
function neighbour(direction, without = new Set()) {
  const { doubts } = listing;
  const at = doubts.findIndex(doubt => doubt.id === view.id);
  for (let step = 1; step <= doubts.length; step++) {
    const doubt = doubts.at((at + direction * step) % doubts.length);
    if (!without.has(doubt.id)) return doubt.id;
  }
  return "";
}

function go(next) {
  view = next;
  draw();
  scrollTo(0, 0);
}

// Drawing

function button(label, key, action, className = "") {
  const name = { Enter: "↵", ArrowLeft: "←", ArrowRight: "→" }[key] ?? key.toUpperCase();
  if (key) shortcuts[key] = action;
  const hint = key && element("kbd", { ariaHidden: "true" }, name);
  return element("button", { type: "button", onclick: action, className }, element("span", {}, label), hint);
}

function draw() {
  if (view.name === "batch" && !ofKind(view.kind).length) view = { name: "card", kind: "", id: view.id };
  if (view.name === "card" && !current()) view.id = (ofKind(view.kind)[0] ?? listing.doubts[0])?.id ?? "";
  if (view.name === "card") view.kind = current()?.kind ?? "";
  shortcuts = { u: undo };
  main.replaceChildren(...{ card, batch, answers, problems }[view.name]().flat().filter(Boolean));
  main.focus({ preventScroll: true });
  drawFrame();
}

function drawFrame() {
  const left = listing.doubts.length;
  most = Math.max(most, left);
  document.getElementById("left").textContent = `${counted(left, "doubt")} left`;
  Object.assign(document.getElementById("progress"), { max: most || 1, value: most ? most - left : 1 });
  undoButton.disabled = !done.length;
  const entry = (title, number, next, isHere) =>
    element(
      "button",
      { onclick: () => go(next), ariaCurrent: String(isHere), className: next.name },
      element("span", {}, title),
      " ",
      element("span", { className: "number" }, number.toLocaleString("en")),
    );
  const kinds = [...new Set(listing.doubts.map(doubt => doubt.kind))].map(kind =>
    entry(listing.kinds[kind], ofKind(kind).length, { name: "card", kind, id: "" }, view.kind === kind),
  );
  const lists = [["Your answers", "answers"], ["Errors and warnings", "problems"]]
    .filter(([, name]) => listing[name].length)
    .map(([title, name]) => entry(title, listing[name].length, { name }, view.name === name));
  nav.replaceChildren(...kinds, ...lists);
}

function card() {
  const doubt = current();
  if (!doubt) {
    const thanks = "Your answers are in bibsite-answers.yml, beside the records. Keep it with them.";
    return [element("h2", {}, "No doubts are left"), element("p", { className: "reason" }, done.length ? thanks : "")];
  }
  const siblings = ofKind(doubt.kind);
  const move = direction => () => go({ name: "card", kind: doubt.kind, id: neighbour(direction) });
  const isAlone = doubt.columns?.length === 1; // then there is nothing to compare, and the form comes first
  const position = `${listing.kinds[doubt.kind]} · ${siblings.indexOf(doubt) + 1} of ${siblings.length}`;
  return [
    element(
      "div",
      { className: "toolbar" },
      element("p", {}, position),
      doubt.choices && siblings.length > 1 && button("See all", "a", () => go({ ...view, name: "batch" })),
      button("Back", "ArrowLeft", move(-1)),
      button("Skip", "ArrowRight", move(1)),
    ),
    element("h2", {}, doubt.question),
    element("p", { className: "reason" }, doubt.reason),
    element("div", { className: "choices" }, choices(doubt)),
    doubt.editable && isAlone && form(doubt),
    doubt.rows ? comparison(doubt) : element("p", { className: "quiet" }, doubt.place),
    doubt.entry && element("pre", {}, doubt.entry),
    doubt.editable && !isAlone && form(doubt),
  ];
}

function choices(doubt) {
  if (doubt.entry) {
    const forget = () => settle([doubt], "entries", { removed: [doubt.entry] }, "Deleted the answer");
    return button("Delete the answer", "d", forget);
  }
  // The first "Same" has S, the last "different" D, and leaving L. Other choices have figures.
  const all = doubt.choices ?? [];
  const letters = new Map([
    [all.findLast(choice => choice.answer.verdict === "leave"), "l"],
    [all.findLast(choice => choice.answer.verdict === "different"), "d"],
    [all.find(choice => choice.answer.verdict === "same" || choice.label === "Same person"), "s"],
  ]);
  let figure = 0;
  return all.map(choice => {
    const action = () => choose(doubt, choice);
    const made = button(choice.label, letters.get(choice) ?? String(++figure), action, choice.suggested ? "suggested" : "");
    if (choice.suggested) {
      shortcuts.Enter = action;
      made.append(element("kbd", { ariaHidden: "true" }, "↵"));
    }
    return made;
  });
}

// Only the fields that were changed go into the answer, so the others still follow the records.
function form(doubt) {
  const written = key => [doubt.values?.[key] ?? []].flat().join("\n");
  const field = key => {
    const value = view.draft?.[key] ?? written(key);
    const isList = listing.keys[key];
    const input = element(isList ? "textarea" : "input", { name: key, value, dir: "auto", autocomplete: "off" });
    if (isList) input.rows = Math.min(value.split("\n").length + 1, 8);
    const hint = isList && element("small", {}, "One on each line: Family, Given or {An organisation}");
    return element("label", {}, element("span", {}, key), input, hint);
  };
  const save = event => {
    event.preventDefault();
    const draft = Object.fromEntries(new FormData(made));
    const lines = text => text.split(/\r?\n/).map(line => line.trim()).filter(Boolean);
    const changed = Object.entries(draft)
      .filter(([key, text]) => lines(text).join("\n") !== written(key))
      .map(([key, text]) => [key, listing.keys[key] ? lines(text) : text.trim()]);
    if (!changed.length) return say("Nothing is changed yet. To keep the work as it is, choose an answer above.");
    if (doubt.values?.typed) changed.push(["typed", ""]); // to correct a typed reference is to confirm it
    const answer = { ...doubt.choices.at(-1).answer, verdict: "correct", values: Object.fromEntries(changed) };
    settle([doubt], "answers", [answer], `Corrected — ${doubt.summary}`, draft);
  };
  const others = Object.keys(listing.keys).filter(key => !doubt.editable.includes(key));
  const edit = () => made.querySelector("input, textarea").focus();
  const made = element(
    "form",
    { onsubmit: save },
    element("h3", {}, "Correct it ", element("kbd", { ariaHidden: "true" }, "E")),
    doubt.values?.typed && element("blockquote", { dir: "auto" }, doubt.values.typed),
    doubt.editable.map(field),
    element("details", {}, element("summary", {}, "Other fields"), others.map(field)),
    element("button", {}, "Save the correction", element("kbd", { ariaHidden: "true" }, "Ctrl ↵")),
  );
  made.addEventListener("keydown", event => event.key === "Enter" && (event.ctrlKey || event.metaKey) && save(event));
  shortcuts.e = edit;
  return made;
}

// A long list grows as its end comes into sight.
function growing(items, row) {
  const list = element("ul", { className: "list" });
  const end = element("p", { className: "quiet" });
  const grow = () => {
    list.append(...items.slice(list.children.length, list.children.length + ROWS).map(row));
    const more = items.length - list.children.length;
    end.textContent = more ? `and ${more.toLocaleString("en")} more` : "";
  };
  grow();
  new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && grow(), { rootMargin: "600px" }).observe(end);
  return [list, end];
}

function batch() {
  const doubts = ofKind(view.kind).filter(doubt => doubt.choices);
  const spared = (view.spared ??= new Set());
  const ticked = () => doubts.filter(doubt => !spared.has(doubt.id));
  const answerAll = (pick, what) => () => {
    const chosen = ticked().filter(pick);
    const given = chosen.map(doubt => pick(doubt).answer);
    if (!chosen.length) return;
    settle(chosen, "answers", given, `${what} ${counted(chosen.length, "doubt")}`);
    go({ name: "card", kind: view.kind, id: ofKind(view.kind)[0]?.id ?? view.id }); // on to those that were spared
  };
  const dismissal = doubt => doubt.choices.at(-1);
  const canDismiss = doubts.some(doubt => !dismissal(doubt).suggested);
  const accept = doubts.some(suggestion) && button("", "Enter", answerAll(suggestion, "Settled"), "suggested");
  const parts = doubts.every(doubt => dismissal(doubt).answer.verdict === "different");
  const dismiss = canDismiss && button("", parts ? "d" : "l", answerAll(dismissal, parts ? "Kept apart" : "Left"));
  const recount = () => {
    if (accept) accept.firstChild.textContent = `Accept ${counted(ticked().filter(suggestion).length, "suggestion")}`;
    const number = ticked().length.toLocaleString("en");
    if (dismiss) dismiss.firstChild.textContent = parts ? `Keep ${number} apart` : `Leave ${number} as they are`;
  };
  recount();
  const row = doubt => {
    const onchange = event => {
      spared[event.target.checked ? "delete" : "add"](doubt.id);
      recount();
    };
    const isLabel = doubt.kind.startsWith("same-") && doubt.kind !== "same-person"; // these all have one reason
    const detail = isLabel ? "" : doubt.reason;
    const hasSides = doubt.columns?.length > 1 && !doubt.kind.startsWith("same-");
    return element(
      "li",
      {},
      element(
        "label",
        {},
        element("input", { type: "checkbox", checked: !spared.has(doubt.id), onchange }),
        element("span", { dir: "auto" }, doubt.summary, detail && element("small", {}, detail)),
        element("span", { className: "proposal" }, suggestion(doubt)?.label),
      ),
      button("Open", "", () => go({ name: "card", kind: doubt.kind, id: doubt.id })),
      hasSides && contradictions(doubt),
    );
  };
  return [
    element("div", { className: "toolbar" }, element("p"), button("One by one", "a", () => go({ ...view, name: "card" }))),
    element("h2", {}, listing.kinds[view.kind]),
    element("p", { className: "reason" }, "Untick those that you want to decide by themselves."),
    element("div", { className: "choices" }, accept, dismiss),
    growing(doubts, row),
  ];
}

function answers() {
  const row = answer => {
    const values = Object.entries(answer.values ?? {}).map(([key, value]) => `${key}: ${[value].flat().join("; ")}`);
    const takeBack = () => {
      listing.answers = listing.answers.filter(other => other !== answer);
      settle([], "entries", { removed: [answer.written] }, `Took back the answer on ${answer.names[0]}`);
    };
    const detail = element("small", {}, [answer.about, answer.doubt, ...values].filter(Boolean).join(" · "));
    return element(
      "li",
      {},
      element("div", {}, element("b", {}, VERDICTS[answer.verdict]), " ", answer.names.join(" · "), detail),
      button("Take back", "", takeBack),
    );
  };
  const where = "They are in bibsite-answers.yml, beside the records. Take one back, and its doubt returns.";
  return [element("h2", {}, "Your answers"), element("p", { className: "reason" }, where), growing(listing.answers, row)];
}

function problems() {
  return [
    element("h2", {}, "Errors and warnings"),
    element("p", { className: "reason" }, "These are put right in the files themselves."),
    growing(listing.problems, line => element("li", {}, line)),
  ];
}

undoButton.onclick = undo;
addEventListener("keydown", event => {
  if (event.key === "Escape") return main.focus();
  const isTyping = event.target.matches("textarea, input:not([type=checkbox])");
  const isPressing = event.key === "Enter" && event.target.matches("button, a, summary");
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  // A key that is held down may skip, but must not answer what nobody has seen.
  const isHeld = event.repeat && !event.key.startsWith("Arrow");
  const action = shortcuts[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action || isTyping || isPressing || isModified || isHeld || performance.now() < deafUntil) return;
  event.preventDefault();
  action();
});
addEventListener("beforeunload", event => pending && event.preventDefault());
follow();
