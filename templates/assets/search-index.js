// Answers questions from the prebuilt index in search/, loading only the parts that a question needs.
// A work is known by its number in the site's list, the newest first.
"use strict";
window.bibsiteSearch = (() => {
  const WEIGHTS = [12, 12, 4, 1]; // title, people, venue and keywords and identifiers, abstract
  const PREFIX = 0.6;
  const TYPO = 0.4;

  const remembered = (compute, most = Infinity) => {
    const known = new Map();
    return (key) => {
      if (!known.has(key)) {
        if (known.size >= most) known.clear();
        known.set(key, compute(key));
        known.get(key).catch(() => known.delete(key)); // the network may come back
      }
      return known.get(key);
    };
  };

  // Each file is a script that calls `receive`, since a page on file:// cannot fetch.
  const receive = (value) => (document.currentScript.value = value);
  const load = remembered(
    (address) =>
      new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), { src: address, charset: "utf-8" });
        script.onload = () => (script.remove(), resolve(script.value));
        script.onerror = () => (script.remove(), reject(new Error(`${address} did not load`)));
        document.head.append(script);
      }),
  );

  const located = (runs) => {
    let end = 0;
    return runs.map(([address, size, shards]) => ({ address, shards, start: end, end: (end += size) }));
  };
  const open = remembered(async (address) => {
    const written = await load(address);
    const volumes = located(written.volumes);
    return { ...written, volumes, blocks: located(written.blocks), size: volumes.at(-1)?.end ?? 0 };
  });
  // A cached copy would name files that a later build has removed, and reloading the page would not renew it.
  const fresh = `search/index.js?${Date.now()}`;
  const contents = () => open(fresh);

  // A position in a volume is two characters, each a digit. The index says how it writes those.
  function eachWork(positions, volume, { zero, radix }, visit) {
    for (let n = 0; n < positions.length; n += 2) {
      visit(volume.start + (positions.charCodeAt(n) - zero) * radix + positions.charCodeAt(n + 1) - zero);
    }
  }

  const fold = (text, { letters }) =>
    /^\w*$/.test(text)
      ? text.toLowerCase()
      : text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^\0-z]/gu, (sign) => letters[sign] ?? sign);

  // The same cut as in render/terms.py, except that a run of unspaced text needs no last single character.
  function words(text, index) {
    const { unspaced } = index;
    const letter = "[\\p{L}\\p{N}]";
    const word = new RegExp(`((?:(?=${letter})[${unspaced}])+)|(?:(?![${unspaced}])${letter})+`, "gu");
    return [...fold(text, index).matchAll(word)].flatMap(([whole, run]) => {
      const signs = [...whole];
      return run && signs.length > 1 ? signs.slice(1).map((sign, n) => signs[n] + sign) : [whole];
    });
  }

  // Whether one slip (a letter changed, added, dropped or swapped) turns `typed` into the start of `word`.
  function nearlyStarts(word, typed) {
    let n = 0;
    while (n < typed.length && word[n] === typed[n]) n++;
    // Most words fail here, before any string is cut: past the slip, the letters must meet again.
    const after = typed[n + 2];
    if (after && after !== word[n + 1] && after !== word[n + 2] && after !== word[n + 3]) return false;
    const rest = typed.slice(n + 1);
    return (
      word.startsWith(rest, n + 1) ||
      word.startsWith(rest, n) ||
      word.startsWith(typed.slice(n), n + 1) ||
      (word[n] === typed[n + 1] && word[n + 1] === typed[n] && word.startsWith(rest.slice(1), n + 2))
    );
  }

  const openShard = remembered(async (address) => {
    const { fields, seconds } = await load(address);
    return { fields: fields.map(Object.entries), seconds: seconds.split(" ") };
  });
  const shard = (volume, word) => openShard(`${volume.address}.${word.codePointAt(0) % volume.shards}.js`);

  async function shardsForTypos(volume, typed) {
    const near = await Promise.all([shard(volume, typed), shard(volume, [...typed][1])]);
    const others = near.flatMap(({ seconds }) => seconds.filter((word) => nearlyStarts(word, typed)));
    return new Set([...near, ...(await Promise.all(others.map((word) => shard(volume, word))))]);
  }

  // How well each work matches one word; 0 when it does not.
  async function scoreWord(typed, index, leeway) {
    const forgiven = leeway === "typos" && typed.length >= index.shortestForgiven && !/\p{N}/u.test(typed);
    const fit = (word) => {
      if (word.startsWith(typed)) return word === typed ? 1 : leeway === "none" ? 0 : PREFIX;
      return forgiven && nearlyStarts(word, typed) ? TYPO : 0;
    };
    const scores = new Float32Array(index.size);
    const scoreVolume = async (volume) => {
      for (const { fields } of forgiven ? await shardsForTypos(volume, typed) : [await shard(volume, typed)]) {
        fields.forEach((postings, field) => {
          for (const [word, positions] of postings) {
            const score = fit(word) * WEIGHTS[field];
            if (score) eachWork(positions, volume, index, (work) => (scores[work] = Math.max(scores[work], score)));
          }
        });
      }
    };
    await Promise.all(index.volumes.map(scoreVolume));
    return scores;
  }

  // A keystroke changes one word of the query, so the others' scores are kept.
  const scored = remembered(async (key) => scoreWord(key.split(" ")[0], await contents(), key.split(" ")[1]), 64);

  // Each work's mean score for the words; 0 unless it has them all.
  async function scoreWords(text, index, leeway) {
    const typed = [...new Set(words(text, index))];
    const each = await Promise.all(typed.map((word) => scored(`${word} ${leeway}`)));
    const sums = each.reduce((sum, next) => sum.map((score, work) => next[work] && score && score + next[work]));
    return sums.map((sum) => sum / typed.length);
  }

  // What surrounds an identifier that was pasted as a link or with its label.
  const WRAPPING = [
    /(?:https?:\/\/)?(?:www\.|dx\.)?(?:doi\.org|hdl\.handle\.net|arxiv\.org\/\w+|orcid\.org|pubmed\.ncbi\.nlm\.nih\.gov)\//gi,
    /\b(?:doi|hdl|arxiv|pmid|isbn|issn):|\b10\.48550\/arxiv\./gi,
    /(?<=\d{4}\.\d{4,5})(?:v\d+(?:\.pdf)?|\.pdf)$/gi,
  ];

  // The ways to read a query, the strictest first. Each is a leeway and the spellings of which one must match.
  function readings(text) {
    const loose = ["prefixes", "typos"];
    if (/\d\/\w|\d{4}\.\d{4}/.test(text)) {
      const whole = text.replace(/\S+/g, (part) => (part.includes("/") ? `${part} ${part.replace(/[^\p{L}\p{N}]/gu, "")}` : part));
      return [["none", [whole]], ["prefixes", [whole]], ...["none", ...loose].map((leeway) => [leeway, [text]])];
    }
    const spellings = [...new Set([text, text.replaceAll("-", "")])];
    return loose.map((leeway) => [leeway, spellings]);
  }

  // Each work's score for a query. A looser reading is tried only when nothing matches a stricter one.
  async function find(query) {
    const index = await contents();
    const text = WRAPPING.reduce((rest, wrapping) => rest.replace(wrapping, " "), query.trim());
    if (!words(text, index).length) return { scores: new Float32Array(index.size).fill(query.trim() ? 0 : 1), guessed: false };
    for (const [leeway, spellings] of readings(text)) {
      const each = await Promise.all(spellings.map((spelling) => scoreWords(spelling, index, leeway)));
      const scores = each.reduce((best, next) => best.map((score, work) => Math.max(score, next[work])));
      // Of equal matches, the shorter title is the closer.
      const brevity = (work) => index.longestTitle - (index.titleLengths.charCodeAt(work) - index.zero);
      scores.forEach((score, work) => (scores[work] = score && score + 0.0001 * brevity(work)));
      const any = scores.some(Boolean);
      if (any || leeway === "typos") return { scores, guessed: any && leeway === "typos" };
    }
  }

  // A facet's values by key, each with its label and works.
  const facet = remembered(async (name) => {
    const index = await contents();
    const { volumes } = index;
    const parts = await Promise.all(volumes.map((volume) => load(`${volume.address}.${name}.js`)));
    const values = new Map();
    parts.forEach((rows, number) => {
      for (const [key, label, positions] of rows) {
        if (!values.has(key)) values.set(key, { key, label, works: [] });
        const { works } = values.get(key);
        // Two spellings of a keyword share a key, and one work may have both.
        const before = works.at(-1) >= volumes[number].start ? new Set(works) : null;
        eachWork(positions, volumes[number], index, (work) => before?.has(work) || works.push(work));
      }
    });
    return values;
  });

  async function titles() {
    const { volumes } = await contents();
    return (await Promise.all(volumes.map((volume) => load(`${volume.address}.titles.js`)))).flat();
  }

  async function fromBlocks(works, suffix) {
    const { blocks } = await contents();
    const item = async (work) => {
      const block = blocks.find(({ end }) => work < end);
      return (await load(block.address + suffix))[work - block.start];
    };
    return Promise.all(works.map(item));
  }

  return {
    receive,
    contents,
    fold,
    words,
    find,
    facet,
    titles,
    entries: (works) => fromBlocks(works, ".js"),
    bibtex: (works) => fromBlocks(works, ".bib.js"),
  };
})();
