// Scores every work for a phrase. The index knows no order of words, so the works that have them all are then read.
"use strict";
{
  const search = bibsiteSearch;
  const TEXTS = ["title", "author", "venue", "keyword"]; // the columns of a volume's texts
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

  // The match also has `unsure`: the works that have the words in a long text that was not read.
  const matchPhrase = search.remembered(async (phrase, scope) => {
    const index = await search.contents();
    const words = search.words(phrase, index);
    if (words.length === 1) {
      const isUnspaced = new RegExp(`^[${index.unspaced}]$`, "u").test(words[0]); // it starts the index's pairs
      return search.matchWord(words[0], scope, isUnspaced ? "prefixes" : "exact");
    }
    const match = { ...search.noMatch(index), words: new Set(words), unsure: [] };
    const score = (works, field) => works.forEach((work) => (match.literal[work] = search.WEIGHTS[field] ?? search.WEIGHTS.surnames));
    const candidates = async (field) =>
      [field, "any"].includes(scope) ? (await search.worksWithAll(words, field)).filter((work) => !match.literal[work]) : [];
    const hasPhrase = finder([words], index);

    for (const [column, field] of TEXTS.entries()) {
      const works = await candidates(field);
      const texts = await search.texts(works);
      const has = field === "author" ? finder(rotations(words), index) : hasPhrase;
      score(works.filter((_, n) => has(texts[n][column])), field);
    }
    if (/^\S*\d\S*$/.test(phrase)) score(await candidates("numbers"), "numbers");

    const works = await candidates("prose");
    if (new Set(works.map((work) => index.blocks.find(({ end }) => work < end))).size <= MOST_BLOCKS) {
      const prose = await search.prose(works);
      score(works.filter((_, n) => hasPhrase(plainProse(prose[n]))), "prose");
    } else {
      match.unsure = works;
    }
    match.unsure = match.unsure.concat(await candidates("pdf"));
    score(match.unsure, "pdf");
    return match;
  }, 32);

  Object.assign(search, { matchPhrase, plainProse });
}
