// The other forms of a word: its inflections in each language, Arabic with and without the article, and Greek letters.
// Forms are only looked up, so one that does not exist does no harm.
"use strict";
{
  const search = bibsiteSearch;
  const SHORTEST_STEM = 3;

  // Each string is a set of endings that one stem can take; "-" is none. They are folded like any word.
  const ENDINGS = {
    en: [
      "- s ed ing ings", "e es ed ing ings", "y ies ied ying", "s ses", "x xes", "ch ches", "sh shes", "o oes",
      "sis ses", "ium ia", "pus pora", "ion ia", "non na", "ix ices", "ex ices", "man men", "child children",
      ...[..."bdglmnprt"].map((last) => `${last} ${last}s ${last}${last}ed ${last}${last}ing`),
    ],
    de: ["- e en er ern es em s", "e en", "er ern", "el eln", "in innen", "nis nisse nissen", "um en", "ismus ismen"],
    nl: ["- e en s", "heid heden", ...[..."klmnpst"].map((last) => `${last} ${last}${last}en`)],
    sv: ["- en et er ar or na erna arna s ens ets", "a an or orna", "e en ar arna"],
    da: ["- e en et er ene erne s ens ets", "e en et er erne"],
    no: ["- a e en et er ene s ens ets", "e a en et er ene"],
    fr: ["- s e es x", "al ale ales aux", "if ifs ive ives", "eux euse euses", "en ens enne ennes", "el els elle elles"],
    es: ["- s es", "o a os as", "z ces"],
    pt: ["- s es", "o a os as", "ão ões ães", "al ais", "el eis", "m ns"],
    it: ["o a i e", "co ca ci chi che", "go ga gi ghi ghe", "io i"],
    la: ["a ae am as arum is", "us um i o os a orum is", "- is i em e es um ibus", "io ionis ionem ione iones ionum"],
    pl: ["- a u e i y o ę em om ie ów ach ami owi", "y a e i ego ej ych ym ich im iego iej ie"],
    cs: ["- a u e i y o em ou ech ách ami ům", "ý á é í ého ých ým ího ích ím"],
    fi: ["- n t a ssa sta lla lle lta ksi en in ien issa ista", "nen sen set sia sten sessa"],
    tr: ["- ler lar leri ları lerin ların i ı u in ın un de da den dan"],
    el: ["ος ου ο οι ων ους α ας ες η ης", "μα ματος ματα ματων", "η ης εις εων"],
    ru: ["- а я ы и у ю е о ь ом ем ой ей ью ов ев ам ям ах ях ами ями", "ый ий ая ое ые ие ого ому ой ую ым им ом ых их ыми ими"],
    uk: ["- а я и і у ю е о ь ом ем ою ею ів ам ям ах ях ами ями", "ий а е і ого ому ої ій у им их ими"],
    ar: ["- ة ه ات ان ين ون"],
  };
  const SAME_AS = { nb: "no", nn: "no", grc: "el" };
  const OTHER_SCRIPTS = ["el", "ru", "uk", "ar"]; // their endings fit no word of a language in Latin letters
  const ARTICLES = ["ال", "وال", "بال", "كال", "فال", "لل"]; // alone, and after "and", "with", "like", "so" and "for"
  const GREEK_LETTERS = [..."αβγδεζηθικλμνξπρστυφχψω"];
  const GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega".split(" ");

  // The word itself, and for an Arabic one the same with each article and with none.
  function withArticles(word) {
    if (!/^\p{Script=Arabic}{2}/u.test(word)) return [word];
    const article = ARTICLES.find((each) => word.startsWith(each) && word.length >= each.length + 2) ?? "";
    return ["", ...ARTICLES].map((each) => each + word.slice(article.length));
  }

  // The ways to write one word: "γ" is "gamma".
  function spellings(word) {
    const greek = GREEK_NAMES[GREEK_LETTERS.indexOf(word)] ?? GREEK_LETTERS[GREEK_NAMES.indexOf(word)];
    return greek ? [word, greek] : withArticles(word);
  }

  function inflections(word, language, index) {
    return (ENDINGS[language] ?? []).flatMap((set) => {
      const endings = search.fold(set, index).replace("-", "").split(" ");
      const stems = endings.filter((ending) => word.endsWith(ending)).map((ending) => word.slice(0, word.length - ending.length));
      // What all the endings start with, such as the "ch" of "ch ches", counts as stem.
      const shared = endings.every((ending) => ending.startsWith(endings[0])) ? endings[0].length : 0;
      return stems.filter((stem) => stem.length + shared >= SHORTEST_STEM).flatMap((stem) => endings.map((end) => stem + end));
    });
  }

  // The languages whose endings count, for each work and for all. One of unknown language is taken to be in the site's,
  // in the bibliography's commonest, or in English.
  const languages = search.remembered(async () => {
    const [index, values] = await Promise.all([search.contents(), search.facet("language")]);
    const known = [...values.values()].sort((a, b) => b.works.length - a.works.length);
    const named = (tag) => SAME_AS[tag] ?? tag;
    const likely = [index.language, known[0]?.key, "en", ...OTHER_SCRIPTS].map(named);
    const ofWork = Array(index.size).fill(likely);
    for (const { key, works } of known.filter(({ key }) => /^[a-z]{2,3}$/.test(key) && !["mul", "und"].includes(key))) {
      const own = [named(key)];
      for (const work of works) ofWork[work] = own;
    }
    return { ofWork, all: new Set([...new Set(ofWork)].flat()) };
  });

  // A map from each form of a word to a function that tells whether it is one in a given work's language.
  async function forms(word) {
    const [index, { ofWork, all }] = await Promise.all([search.contents(), languages()]);
    const languagesOf = new Map();
    for (const language of all) {
      for (const form of inflections(word, language, index).flatMap(withArticles)) {
        languagesOf.set(form, (languagesOf.get(form) ?? new Set()).add(language));
      }
    }
    return new Map([...languagesOf].map(([form, its]) => [form, (work) => ofWork[work].some((each) => its.has(each))]));
  }

  Object.assign(search, { forms, spellings });
}
