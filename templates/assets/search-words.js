// Cuts text into the words of the index, and tells which words are one slip apart.
"use strict";
{
  const fold = (text, { letters }) =>
    /^[ -~]*$/.test(text)
      ? text.toLowerCase()
      : text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^\0-z]/gu, (sign) => letters[sign] ?? sign);

  const SIGNS = "(?:(?<=[a-zA-Z])(?:\\+\\+|#(?![\\p{L}\\p{N}_])))?"; // as in C++ and C#
  let pattern;

  // The same cut as in render/terms.py, except that a run of unspaced text needs no last single character.
  function words(text, index) {
    const { unspaced } = index;
    const letter = "[\\p{L}\\p{N}]";
    pattern ??= new RegExp(`((?:(?=${letter})[${unspaced}])+)|(?:(?![${unspaced}])${letter})+${SIGNS}`, "gu");
    return [...fold(text, index).matchAll(pattern)].flatMap(([whole, run]) => {
      const signs = run ? [...run] : [];
      return signs.length > 1 ? signs.slice(1).map((sign, n) => signs[n] + sign) : [whole];
    });
  }

  // Where the words of a set stand in a text, each as [start, end]. Unspaced text is taken pair by pair.
  function places(wanted, text, index) {
    const unspaced = `[${index.unspaced}]`;
    const pieces = new RegExp(`(?=(${unspaced}{1,2})).|(?:(?!${unspaced})[\\p{L}\\p{M}\\p{N}])+${SIGNS}`, "gu");
    return [...text.matchAll(pieces)].flatMap(({ 0: written, 1: pair, index: start }) => {
      const hit = [written, pair].find((piece) => piece && wanted.has(fold(piece, index)));
      return hit ? [[start, start + hit.length]] : [];
    });
  }

  // The slip that turns `word` into `typed`: a letter "dropped", "swapped", "changed" or "added". Or none.
  // With `partly`, it is enough that it turns the start of `word` into `typed`.
  function slip(word, typed, partly) {
    const longer = word.length - typed.length;
    if (longer < -1 || (longer > 1 && !partly)) return "";
    let n = 0;
    while (n < typed.length && word[n] === typed[n]) n++;
    if (n === typed.length) return longer === 1 ? "dropped" : "";
    // Most words fail here, before any string is cut: past the slip, the letters must meet again.
    const after = typed[n + 2];
    if (after && after !== word[n + 1] && after !== word[n + 2] && after !== word[n + 3]) return "";
    const goesOn = (inWord, inTyped) =>
      (partly || inWord - inTyped === longer) && word.startsWith(typed.slice(n + inTyped), n + inWord);
    if (goesOn(1, 0)) return "dropped";
    if (word[n] === typed[n + 1] && word[n + 1] === typed[n] && goesOn(2, 2)) return "swapped";
    if (goesOn(1, 1)) return "changed";
    return goesOn(0, 1) ? "added" : "";
  }

  Object.assign(bibsiteSearch, { fold, words, places, slip });
}
