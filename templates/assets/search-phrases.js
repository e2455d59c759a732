// Scores every work for a phrase. The index knows no order of words, so the works that have them all are then read.
"use strict";
{
  const search = bibsiteSearch;
  const TEXTS = ["title", "author", "venue", "keyword"]; // the fields that a volume has texts of
  const MOST_BLOCKS = 64; // of abstracts, to be loaded for one phrase
  const ENTITIES = { amp: "&", lt: "<", gt: ">" };

  // A work's abstract and notes as lines of text.
  const plainProse = ([html, notes]) =>
    html
      .replaceAll("</p>", "\n")
      .replace(/<[^>]*>/g, "")
      .replace(/&#x(\w+);/g, (_, code) => String.fromCodePoint(parseInt(code, 16)))
      .replace(/&(\w+);/g, (_, name) => ENTITIES[name] ?? '"') + notes;

  // A function that tells whether a text has one of these runs of words within a line.
  function finder(runs, index) {
    const [gap, edge] = ["[^\\p{L}\\p{N}\\n]+", "[\\p{L}\\p{N}]"];
    if (new RegExp(`[${index.unspaced}]`, "u").test(runs[0].join(""))) {
      const spaced = (words) => ` ${words.join(" ")} `;
      return (text) => text.split("\n").some((line) => runs.some((run) => spaced(search.words(line, index)).includes(spaced(run))));
    }
    const choices = runs.map((run) => run.join("\0").replaceAll("+", "\\+").replaceAll("\0", gap));
    const pattern = new RegExp(`(?<!${edge})(?:${choices.join("|")})(?!${edge}|\\+\\+)`, "u");
    return (text) => pattern.test(search.fold(text, index));
  }

  // "Voss, Ida" is "Ida Voss".
  const rotations = (words) => words.map((_, n) => [...words.slice(n), ...words.slice(0, n)]);

  // The match before any abstract is read. It also has `unsure`, the works that have the words in a long text, and
  // `unread`, those of them whose abstracts and notes are few enough to be read.
  const draft = search.remembered(async (phrase, scope) => {
    const index = await search.contents();
    const words = search.words(phrase, index);
    const match = { ...search.noMatch(index), words: new Set(words) };
    const score = (works, field) => works.forEach((work) => (match.literal[work] ||= search.WEIGHTS[field] ?? search.WEIGHTS.surnames));
    const candidates = async (field) =>
      [field, "any"].includes(scope) ? (await search.worksWithAll(words, field)).filter((work) => !match.literal[work]) : [];

    const holders = async (field) => {
      const works = await candidates(field);
      const texts = await search.texts(field, works);
      const has = finder(field === "author" ? rotations(words) : [words], index);
      return works.filter((_, n) => has(texts[n]));
    };
    (await Promise.all(TEXTS.map(holders))).forEach((works, n) => score(works, TEXTS[n]));
    if (/^\S*\d\S*$/.test(phrase)) score(await candidates("numbers"), "numbers");

    const [inProse, inPdf] = await Promise.all([candidates("prose"), candidates("pdf")]);
    const unsure = [...new Set([...inProse, ...inPdf])];
    score(unsure, "pdf");
    return { ...match, unsure, inPdf, unread: search.proseAddresses(inProse, index).length <= MOST_BLOCKS ? inProse : [] };
  }, 32);

  const exact = search.remembered(async (phrase, scope) => {
    const [index, match] = await Promise.all([search.contents(), draft(phrase, scope)]);
    if (!match.unread.length) return match;
    const prose = await search.prose(match.unread);
    const hasPhrase = finder([search.words(phrase, index)], index);
    const hits = new Set(match.unread.filter((_, n) => hasPhrase(plainProse(prose[n]))));
    const unsure = match.inPdf.filter((work) => !hits.has(work));
    const literal = match.literal.slice();
    for (const work of match.unread) literal[work] = hits.has(work) ? search.WEIGHTS.prose : 0;
    for (const work of unsure) literal[work] = search.WEIGHTS.pdf;
    return { ...match, literal, unsure };
  }, 32);

  // With `inHaste`, a draft will do if many abstracts have yet to be loaded.
  async function matchPhrase(phrase, scope, inHaste = false) {
    const index = await search.contents();
    const words = search.words(phrase, index);
    if (words.length === 1) {
      const isUnspaced = new RegExp(`^[${index.unspaced}]$`, "u").test(words[0]); // it starts the index's pairs
      return search.matchWord(words[0], scope, isUnspaced ? "prefixes" : "exact");
    }
    const match = await draft(phrase, scope);
    const postponed = inHaste ? search.postponed(search.proseAddresses(match.unread, index)) : [];
    return postponed.length ? { ...match, postponed } : exact(phrase, scope);
  }

  // A quotation mark announces a phrase, and nearly every phrase needs the titles.
  async function anticipatePhrase(query) {
    if (!/["“”„«»]/.test(query)) return;
    const { volumes } = await search.contents();
    await search.texts("title", volumes.map(({ start }) => start));
  }

  Object.assign(search, { anticipatePhrase, matchPhrase, plainProse });
}
