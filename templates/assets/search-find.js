// Answers a query: scores its leaves, combines them, and tries a looser reading when nothing matches as typed.
"use strict";
{
  const search = bibsiteSearch;
  const LITERAL = 100; // added to the score of a literal hit, and more than any similar spelling can get

  const titleLength = (work, index) => index.titleLengths.charCodeAt(work) - index.zero + 1;

  // 2020, 2010-2015, 2010.., ..2015, >2010, <=2015, undated
  async function matchYears(written, index) {
    const match = search.noMatch(index);
    const [, sign = "", first, dash, last] = written.match(/^([<>]=?)?(\d*)(\.\.|[-–])?(\d*)$/) ?? [];
    const year = Number(first);
    const compared = { ">": [year + 1, Infinity], ">=": [year, Infinity], "<": [-Infinity, year - 1], "<=": [-Infinity, year] };
    const span = dash ? [first ? year : -Infinity, last ? Number(last) : Infinity] : [year, year];
    const [from, to] = compared[sign] ?? span;
    for (const { key, works } of (await search.facet("year")).values()) {
      if (key === written.toLowerCase() || (+key >= from && +key <= to)) for (const work of works) match.literal[work] = 1;
    }
    return match;
  }

  function every(each) {
    const sums = each.reduce((sum, next) => sum.map((score, work) => score && next[work] && score + next[work]));
    return each.length > 1 ? sums.map((sum) => sum / each.length) : sums;
  }
  const some = (each) => each.reduce((best, next) => best.map((score, work) => Math.max(score, next[work])));

  // A node's `literal` scores, its `lenient` ones with similar spellings, the `matches` that count for it, and the files
  // that were `postponed`.
  async function evaluate(node, leeway, index, inHaste) {
    const combined = async (nodes, combine) => {
      const each = await Promise.all(nodes.map((child) => evaluate(child, leeway, index, inHaste)));
      const [literal, lenient] = ["literal", "lenient"].map((kind) => combine(each.map((result) => result[kind])));
      const [matches, postponed] = ["matches", "postponed"].map((kind) => each.flatMap((result) => result[kind]));
      return { literal, lenient, matches, postponed };
    };
    const leaf = (match) => ({
      literal: match.literal,
      lenient: match.literal.map((score, work) => (score ? LITERAL + score : match.near[work])),
      matches: [match],
      postponed: match.postponed ?? [],
    });

    if (node.all) return combined(node.all, every);
    if (node.any) return combined(node.any, some);
    if (node.not) {
      // Only what is certainly there is left out: `-art` keeps "article".
      const { literal, matches, postponed } = await evaluate(node.not, "forms", index, inHaste);
      const kept = literal.map((score) => (score ? 0 : 1));
      const unsure = node.not.phrase ? (matches[0].unsure ?? []) : [];
      for (const work of unsure) kept[work] = 1;
      return { literal: kept, lenient: kept, matches: [], postponed };
    }
    const { term, phrase, word, scope } = node;
    if (word) return leaf(await search.matchWord(word, scope, leeway, inHaste));
    if (scope === "year") return leaf(await matchYears(term ?? phrase, index));
    const identified = scope === "any" && !/\s/.test(term ?? phrase) && (await search.matchIdentifier(term ?? phrase));
    if (identified) return leaf(identified);
    const spellings = [...new Set([term ?? phrase, (term ?? phrase).replaceAll("-", "")])];
    const cuts = spellings.map((spelling) => search.words(spelling, index));
    if (!cuts[0].length) return leaf(search.noMatch(index));
    if (phrase) return leaf(await search.matchPhrase(phrase, scope, inHaste));
    return combined(cuts.map((words) => ({ all: words.map((each) => ({ word: each, scope })) })), some);
  }

  // Whether a query says no more than a reference might.
  const isPlain = (node) => !node.not && (node.all ?? node.any ?? []).every(isPlain) && (node.scope ?? "any") === "any";

  async function asReference(query, matches) {
    const identified = matches.filter(({ identifies }) => identifies).map(({ literal }) => literal);
    // Beside a few words, an identifier is one condition among them.
    const isLong = query.split(/\s+/).length > 4;
    return identified.length && isLong ? { scores: some(identified), words: new Set() } : search.matchReference(query);
  }

  // The answer has each work's score, the words to mark, whether it was read `asReference`, and three tests of a work:
  // `isNear` (found only by a similar spelling), `isUnsure` (of a phrase) and `inProse` (a hit shows only there).
  // With `inHaste` it may be a draft, which lacks what the files in `postponed` would tell.
  async function find(query, inHaste = false) {
    const index = await search.contents();
    const never = () => false;
    const plain = { words: new Set(), postponed: [], isNear: never, isUnsure: never, inProse: never };
    const tree = search.parse(query);
    if (!tree) return { ...plain, scores: new Float32Array(index.size).fill(query.trim() ? 0 : 1) };

    let result = await evaluate(tree, "near", index, inHaste);
    if (!result.literal.some(Boolean)) {
      const cited = tree.all && isPlain(tree) && (await asReference(query, result.matches));
      if (cited) return { ...plain, ...cited, asReference: true };
      result = await evaluate(tree, "slips", index, inHaste);
    }
    const { literal, lenient, matches, postponed } = result;
    const words = new Set(matches.flatMap((match) => [...match.words]));
    // Of equal matches, the shorter title is the closer. With no word to be close to, the newest stay first.
    const brevity = (work) => (words.size ? 0.0001 * (index.longestTitle - titleLength(work, index)) : 0);
    const unsure = new Set(matches.flatMap((match) => match.unsure ?? []));
    const onlyInProse = (match, work) => {
      const score = match.literal[work] || match.near[work];
      return score > 0 && score <= search.WEIGHTS.prose && match.words.size > 0;
    };
    return {
      scores: lenient.map((score, work) => score && (literal[work] ? LITERAL + literal[work] : score) + brevity(work)),
      words,
      postponed,
      isNear: (work) => !literal[work],
      isUnsure: (work) => unsure.has(work),
      inProse: (work) => matches.some((match) => onlyInProse(match, work)),
    };
  }

  Object.assign(search, { find: search.remembered(find, 1), titleLength });
}
