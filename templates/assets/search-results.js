// The list of results: its order, the marks on its hits, its abstracts, and the files in which it is saved.
"use strict";
{
  const search = bibsiteSearch;
  const SORT_KEYS = ["title", "author", "citations"]; // the columns of a volume's sort keys
  const FORMATS = {
    // In the order of a block's citations.
    bibtex: { name: "search.bib", type: "application/x-bibtex", join: (all) => all.join("\n") },
    ris: { name: "search.ris", type: "application/x-research-info-systems", join: (all) => all.join("\n") },
    "csl-json": { name: "search.json", type: "application/json", join: (all) => `[\n${all.map((item) => JSON.stringify(item)).join(",\n")}\n]\n` },
  };
  const BEFORE = 70; // characters of an excerpt, around its first hit
  const AFTER = 150;

  // As Python compares them: strings and numbers, and lists of those.
  function compare(a, b) {
    if (!Array.isArray(a)) return a < b ? -1 : a > b ? 1 : 0;
    for (let n = 0; n < Math.min(a.length, b.length); n++) {
      const order = compare(a[n], b[n]);
      if (order) return order;
    }
    return a.length - b.length;
  }

  async function sorted(works, scores, order) {
    if (order === "relevance") return works.sort((a, b) => scores[b] - scores[a]);
    if (order === "newest") return works;
    if (order === "oldest") {
      const { size, undated } = await search.contents();
      const isDated = (work) => work < size - undated;
      return works.filter(isDated).reverse().concat(works.filter((work) => !isDated(work)));
    }
    const column = SORT_KEYS.indexOf(order);
    const keyed = (await search.sortKeys(works)).map((keys, n) => [keys[column], works[n]]);
    return keyed.sort(compare).map(([, work]) => work);
  }

  // In every order, the works that have only a similar spelling come last.
  async function ordered(scores, order, { isNear }) {
    const works = await sorted(search.worksIn(scores), scores, order);
    return works.filter((work) => !isNear(work)).concat(works.filter(isNear));
  }

  // Marks the words that match, without touching the entries' markup.
  function mark(element, words, index) {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (words.size && CSS.highlights && texts.nextNode()) {
      const text = texts.currentNode;
      if (text.parentNode.tagName === "SUMMARY") continue;
      for (const [startOffset, endOffset] of search.places(words, text.data, index)) {
        CSS.highlights.get("search").add(new StaticRange({ startContainer: text, startOffset, endContainer: text, endOffset }));
      }
    }
  }

  // The words around the place where a text has the most hits.
  function excerpt(text, words, index) {
    const places = search.places(words, text, index);
    if (!places.length) return "";
    const worth = ([from]) => {
      const within = places.filter(([start, end]) => start >= from && end <= from + AFTER);
      return [...new Set(within.map((place) => text.slice(...place).toLowerCase()))].join("").length;
    };
    const [hit] = places.slice(0, 100).reduce((best, place) => (worth(place) > worth(best) ? place : best));
    const before = hit > BEFORE ? `…${text.slice(hit - BEFORE, hit).replace(/^\S{0,20}\s/, " ")}` : text.slice(0, hit);
    const after = text.slice(hit, hit + AFTER);
    return before + (hit + AFTER < text.length ? `${after.replace(/\s\S{0,20}$/, " ")}…` : after);
  }

  // An abstract is loaded when it is unfolded.
  function foldedAbstract(work, answer, index, say) {
    const text = search.element("div", { dir: "auto" });
    const details = search.element("details", { className: "search-abstract" }, search.element("summary", {}, say("abstract")), text);
    details.ontoggle = async () => {
      if (!details.open) return;
      text.textContent = say("loading");
      try {
        [[text.innerHTML]] = await search.prose([work]);
        mark(text, answer.words, index);
      } catch {
        text.textContent = say("abstract_failed");
      }
    };
    return details;
  }

  // Adds the `entries` of `works` to the list, and returns a function that loads and adds their excerpts.
  function append(list, works, entries, answer, index, say) {
    if (!list.children.length) CSS.highlights?.set("search", new Highlight());
    const items = entries.map(([html, hasAbstract], n) => {
      list.insertAdjacentHTML("beforeend", html);
      const item = list.lastElementChild;
      mark(item, answer.words, index);
      if (hasAbstract) item.append(foldedAbstract(works[n], answer, index, say));
      if (answer.isNear(works[n]) && !list.querySelector(".search-near")) {
        item.prepend(search.element("p", { className: "search-near" }, say("near_heading")));
      }
      return item;
    });
    const addExcerpt = async (item, work) => {
      const [prose] = await search.prose([work]);
      const words = excerpt(search.plainProse(prose).trim(), answer.words, index);
      if (!words || !item.isConnected) return;
      const shown = search.element("p", { className: "search-excerpt", dir: "auto" }, words);
      item.insertBefore(shown, item.querySelector(":scope > .search-abstract"));
      mark(shown, answer.words, index);
    };
    // The results stand without them, so one that fails to load is left out.
    return () => Promise.allSettled(items.map((item, n) => answer.inProse(works[n]) && addExcerpt(item, works[n])));
  }

  async function save(works, format) {
    const { name, type, join } = FORMATS[format];
    const column = Object.keys(FORMATS).indexOf(format);
    const file = new Blob([join((await search.citations(works)).map((row) => row[column]))], { type });
    search.element("a", { href: URL.createObjectURL(file), download: name }).click();
  }

  Object.assign(search, { ordered, append, save });
}
