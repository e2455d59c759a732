// Finds the work that a pasted reference cites. A reference has words that no record has, so not all need match.
"use strict";
{
  const search = bibsiteSearch;
  const FEWEST_WORDS = 5;
  const MOST_WORDS = 150;
  const TITLE_SHARE = 0.6; // of a title's words, that the reference must have
  const LONG_TITLE = 5; // words; so long a title, if it is all there, needs no name beside it
  const RIVAL = 0.9; // of the best score, that another work needs to be listed too

  // Each work's score, or nothing if the text does not read as a reference to any.
  async function matchReference(text) {
    const index = await search.contents();
    const words = [...new Set(search.words(text, index))].slice(0, MOST_WORDS);
    if (words.length < FEWEST_WORDS || !/[,.]|\d{4}/.test(text)) return null;
    const tallies = {};
    const scores = new Float32Array(index.size);
    for (const scope of ["title", "surname", "venue", "numbers"]) {
      const tally = (tallies[scope] = new Uint8Array(index.size));
      const matches = await Promise.all(words.map((word) => search.matchWord(word, scope, "exact")));
      for (const works of matches.map(({ literal }) => search.worksIn(literal))) {
        const rarity = Math.log(1 + index.size / works.length);
        for (const work of works) {
          tally[work]++;
          scores[work] += rarity;
        }
      }
    }
    const cited = scores.map((score, work) => {
      const share = Math.min(1, tallies.title[work] / search.titleLength(work, index));
      const isWhole = share === 1 && tallies.title[work] >= LONG_TITLE;
      return isWhole || (tallies.surname[work] && share >= TITLE_SHARE) ? score * share : 0;
    });
    const best = cited.reduce((most, score) => Math.max(most, score), 0);
    return best ? { scores: cited.map((score) => (score >= RIVAL * best ? score : 0)), words: new Set(words) } : null;
  }

  Object.assign(search, { matchReference });
}
