// Scores every work for one word. A match is { literal, near, words }: the scores for the word as typed or inflected,
// the scores for similar spellings, and the words of the index that were hit. A score of 0 is no hit.
"use strict";
{
  const search = bibsiteSearch;
  // The fields of render/shards.py. `lead` is the first author's surname. Only a pasted link is looked for in `link`.
  const WEIGHTS = { lead: 13, surnames: 12, title: 12, given: 11, venue: 4, keyword: 4, numbers: 4, prose: 1, pdf: 0.5, link: 1 };
  const ANY = Object.keys(WEIGHTS).filter((field) => field !== "link");
  const SURNAMES = ["lead", "surnames"];
  const NAMES = [...SURNAMES, "given"];
  const LONG_TEXTS = ["prose", "pdf"];
  const ALL_BUT_LAST = 0.9; // of a surname's letters, so that "Brunne" is Brunner before it is "Brunnen"
  const INFLECTED = 0.8;
  const PREFIX = 0.6;
  const NEAR_SURNAME = 14; // above every weight, so that "Broks" is Brooks before it is "Books"
  const LONG_WORD = 6; // letters; a shorter word that is found has too many neighbours, unless it is a name
  const PLENTY = 20; // works

  const fieldsOf = (scope) => ({ any: ANY, author: NAMES, surname: SURNAMES })[scope] ?? [scope];

  // Calls `visit(word, field, eachWork)` for each word that `fits(word, field)`, in the shards of the words that
  // `wordsOf` a volume gives.
  async function scan(scope, wordsOf, fits, visit) {
    const index = await search.contents();
    const wanted = fieldsOf(scope);
    const shards = await Promise.all(index.volumes.map((volume) => shardsOf(volume, wordsOf(volume))));
    index.volumes.forEach((volume, number) => {
      for (const { field, words, positions } of [...new Set(shards[number])].flatMap(({ fields }) => fields)) {
        if (!wanted.includes(field)) continue;
        words().forEach((word, n) => {
          if (fits(word, field)) visit(word, field, (each) => search.eachWork(positions()[n], volume, index, each));
        });
      }
    });
  }

  const shardsOf = (volume, words) => Promise.all(words.map((word) => search.shard(search.shardAddress(volume, word))));
  const raise = (scores, work, score) => (scores[work] = Math.max(scores[work], score));
  const noMatch = ({ size }) => ({ literal: new Float32Array(size), near: new Float32Array(size), words: new Set() });

  // `leeway` is "exact", "forms" (inflections too) or "prefixes" (and longer words too).
  const matchLiterally = search.remembered(async (typed, scope, leeway) => {
    const match = noMatch(await search.contents());
    const spellings = leeway === "exact" ? [typed] : search.spellings(typed);
    const forms = leeway === "exact" ? new Map() : await search.forms(typed);
    const starts = (word) => leeway === "prefixes" && word.startsWith(typed);
    const fits = (word) => starts(word) || spellings.includes(word) || forms.has(word);
    await scan(scope, () => spellings, fits, (word, field, eachWork) => {
      const ofStart = SURNAMES.includes(field) && word.length === typed.length + 1 ? ALL_BUT_LAST : PREFIX;
      const share = word === typed ? 1 : spellings.includes(word) ? INFLECTED : starts(word) ? ofStart : 0;
      const isForm = share < INFLECTED && !NAMES.includes(field) && forms.get(word);
      const weight = WEIGHTS[field];
      eachWork((work) => raise(match.literal, work, weight * (isForm && isForm(work) ? INFLECTED : share)));
      if (typed.length > 1 && (share || isForm)) match.words.add(word);
    });
    if (!/^[a-z0-9]$/.test(typed)) match.words.add(typed);
    return match;
  }, 128);

  const hasSlips = (typed, anySlip, index) => /^\p{L}{3,}$/u.test(typed) && (anySlip || typed.length >= index.shortestForgiven);

  // A slip in the first letter leads to other shards. Those of the first two letters name the words to look for there.
  // This gives a map from each volume to words of all those shards.
  const leads = search.remembered(async (typed, scope, anySlip) => {
    const [index, { literal }] = await Promise.all([search.contents(), matchLiterally(typed, scope, "prefixes")]);
    // A word that fills a page with good hits is not worth the loading of other letters' shards.
    if (!anySlip && literal.filter((score) => score > WEIGHTS.prose).length >= PLENTY) return new Map();
    const partly = anySlip && typed.length >= index.shortestForgiven;
    const letters = [...typed].slice(0, 2);
    const ofVolume = async (volume) => {
      const seconds = (await shardsOf(volume, letters)).flatMap((shard) => shard.seconds());
      return [volume, [...letters, ...seconds.filter((word) => search.slip(word, typed, partly))]];
    };
    return new Map(await Promise.all(index.volumes.map(ofVolume)));
  }, 128);

  // The likeliest surname comes first. One work of each leads the list, so that a common name hides no rare one.
  function scoreSurnames(bearers, typed, scores) {
    for (const [name, works] of bearers) {
      // There is one way to drop or swap a given letter, and there are many to change or add one.
      const ways = ["changed", "added"].includes(search.slip(name, typed)) ? 25 : 1;
      const score = NEAR_SURNAME + Math.log((25 * works.length) / ways) / 10;
      for (const work of works) raise(scores, work, score);
      raise(scores, works[0], score + 2);
    }
  }

  // Adds similar spellings: of names and of long words outside abstracts, or with `anySlip` of any word or its start.
  const matchNearly = search.remembered(async (typed, scope, anySlip, followsLeads) => {
    const [index, literally] = await Promise.all([search.contents(), matchLiterally(typed, scope, "prefixes")]);
    const partly = anySlip && typed.length >= index.shortestForgiven;
    const withoutUmlauts = typed.replace(/([aou])e/g, "$1");
    const fits = (word, field) => {
      if (word === withoutUmlauts && word !== typed && !LONG_TEXTS.includes(field)) return true;
      if (NAMES.includes(field)) return search.slip(word, typed, partly);
      const isForgiven = partly || (typed.length >= LONG_WORD && !LONG_TEXTS.includes(field));
      return isForgiven && search.slip(word, typed, partly);
    };
    const further = followsLeads ? await leads(typed, scope, anySlip) : new Map();
    const match = { ...noMatch(index), literal: literally.literal, words: new Set(literally.words) };
    const bearers = new Map();
    await scan(scope, (volume) => further.get(volume) ?? [typed], fits, (word, field, eachWork) => {
      const isWhole = word === withoutUmlauts || search.slip(word, typed);
      match.words.add(word);
      if (isWhole && SURNAMES.includes(field)) {
        if (!bearers.has(word)) bearers.set(word, []);
        eachWork((work) => bearers.get(word).push(work));
      } else {
        eachWork((work) => raise(match.near, work, WEIGHTS[field] * (isWhole ? 1 : PREFIX)));
      }
    });
    scoreSurnames(bearers, typed, match.near);
    return match;
  }, 128);

  // Beyond the leeways of `matchLiterally`, there are "near" and "slips".
  // With `inHaste`, a slip in the first letter is not looked for if many shards would have to be loaded.
  async function matchWord(typed, scope, leeway, inHaste = false) {
    if (!["near", "slips"].includes(leeway)) return matchLiterally(typed, scope, leeway);
    const anySlip = leeway === "slips";
    if (!hasSlips(typed, anySlip, await search.contents())) return matchLiterally(typed, scope, "prefixes");
    const further = [...(await leads(typed, scope, anySlip))];
    const addresses = further.flatMap(([volume, words]) => words.map((word) => search.shardAddress(volume, word)));
    const postponed = inHaste ? search.postponed(addresses) : [];
    return { ...(await matchNearly(typed, scope, anySlip, !postponed.length)), postponed };
  }

  // The works that have every word exactly so, in one scope.
  async function worksWithAll(words, scope) {
    if (!words.length) return [];
    const [first, ...others] = await Promise.all(words.map((word) => matchWord(word, scope, "exact")));
    return search.worksIn(first.literal).filter((work) => others.every(({ literal }) => literal[work]));
  }

  Object.assign(search, { WEIGHTS, noMatch, scan, matchWord, worksWithAll });
}
