// Finds the work behind a DOI, Handle, arXiv number or link, however it was pasted.
// The index has an identifier's parts as words, and also the whole of it closed up: 10.5555/a.1 as "105555a1".
"use strict";
{
  const search = bibsiteSearch;
  const DOI = /(?<!\d)10\.\d{3,9}(?:\.\d+)*\/\S+/;
  const ARXIV = /(?:^|arxiv\S*?[/.:]|abs\/)(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?\/\d{7})(?!\d)/i;
  const LINK = /^\W*(?:https?:\/\/(?:www\.)?|www\.|(?=[a-z][\w.-]*\.[a-z]{2,}\/))(\S+)/i;
  const NUMBER_IN_LINK = /(?:orcid\.org|pubmed|nih\.gov|openalex\.org)\S*?\/((?:pmc|w)?\d[\dx-]+)/i;
  const VIEW = /(?:v\d+)?(?:\.(?:full|abstract|short|long|pdf|html?|xml|bib))*\W*$/i; // what publishers append
  const SHORTEST_SUFFIX = 7; // characters of a DOI's end that a link must have, to stand for it

  // A link within a link is encoded twice. An encoded space does not end it.
  function decoded(text) {
    const once = (written) =>
      written.replace(/(?:%[0-9a-f]{2})+/gi, (run) => {
        const bytes = Uint8Array.from(run.slice(1).split("%"), (byte) => parseInt(byte, 16));
        return new TextDecoder().decode(bytes);
      });
    return once(once(text)).replace(/\s/g, "_");
  }

  // The text, and then without more and more of what may follow an identifier in a link.
  function shortened(text, cuts) {
    const ends = [...text.matchAll(cuts)].map(({ index }) => index).reverse();
    return [text.length, ...ends].flatMap((end) => [text.slice(0, end), text.slice(0, end).replace(VIEW, "")]);
  }

  const closed = (text, index) => search.words(text.replace(/[^\p{L}\p{N}]/gu, ""), index);

  // The works of the first of these identifiers that the index has. Its parts tell 10.5555/1.23 from 10.5555/12.3.
  async function firstKnown(identifiers, index) {
    for (const identifier of new Set(identifiers)) {
      const whole = closed(identifier, index);
      if (!(await search.worksWithAll(whole, "numbers")).length) continue;
      const works = await search.worksWithAll([...whole, ...search.words(identifier.replaceAll("#", " "), index)], "numbers");
      if (works.length) return works;
    }
    return [];
  }

  async function worksWhere(start, fits) {
    const works = [];
    const isHit = (word) => word.startsWith(start) && fits(word);
    await search.scan("numbers", () => [start], isHit, (word, field, eachWork) => eachWork((work) => works.push(work)));
    return works;
  }

  // By the record's own link, by a Handle or other identifier in the path, or by the end of a DOI there.
  async function byLink(link, index) {
    for (const address of new Set(shortened(link, /[?#&]/g))) {
      const works = await search.worksWithAll(closed(address, index), "link");
      if (works.length) return works;
    }
    const steps = link.split(/[?#]/)[0].replace(VIEW, "").split("/").slice(1);
    if (!steps.length) return [];
    const pairs = steps.slice(1).flatMap((step, n) => [steps.slice(n).join("/"), `${steps[n]}/${step}`]);
    const works = await firstKnown(pairs, index);
    const [end = ""] = closed(steps.at(-1), index);
    if (works.length || end.length < SHORTEST_SUFFIX || !/\d/.test(end)) return works;
    const ending = await worksWhere("10", (word) => word.endsWith(end));
    const withParts = await search.worksWithAll(search.words(steps.at(-1), index), "numbers");
    return ending.filter((work) => withParts.includes(work));
  }

  async function worksFor(text, index) {
    const arxiv = text.match(ARXIV)?.[1].replace(/\.[a-z]{2}\//i, "/");
    const [doi, link, number] = [text.match(DOI)?.[0], text.match(LINK)?.[1], text.match(NUMBER_IN_LINK)?.[1]];
    const ways = [
      doi && (() => firstKnown(shortened(doi, /[/?#&;]/g), index)),
      arxiv && (() => search.worksWithAll(search.words(arxiv, index), "numbers")),
      number && (() => search.worksWithAll(search.words(number, index), /-/.test(number) ? "given" : "numbers")),
      link && (() => byLink(link, index)),
      !link && (() => firstKnown([text], index)),
      // The start of a DOI finds those of a journal or a volume.
      doi && (() => worksWhere(closed(doi, index)[0], () => true)),
    ];
    for (const way of ways.filter(Boolean)) {
      const works = await way();
      if (works.length) return works;
    }
    return [];
  }

  // The match for a piece of a query, or nothing if that is to be read as words.
  const matchIdentifier = search.remembered(async (written) => {
    const text = decoded(written);
    if (!/\d\/\S/.test(text) && !ARXIV.test(text) && !LINK.test(text)) return null;
    const index = await search.contents();
    const works = await worksFor(text, index);
    // Another DOI may have the same parts, so an unknown one is only looked for in abstracts and notes.
    if (!works.length) return DOI.test(text) ? search.matchPhrase(text.match(DOI)[0], "prose") : null;
    const match = { ...search.noMatch(index), identifies: true };
    for (const work of works) match.literal[work] = search.WEIGHTS.title;
    return match;
  }, 32);

  Object.assign(search, { matchIdentifier });
}
