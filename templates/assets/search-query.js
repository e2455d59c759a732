// Reads a query as a tree. A node is { all }, { any } or { not }, or a leaf: { term, scope } or { phrase, scope }.
// Any text is a query: a stray bracket, quotation mark or operator is passed over.
"use strict";
{
  const TOKEN = new RegExp(
    [
      /(?<minus>(?<![^\s(])[-−](?=[\p{L}\p{N}"“„«»(]))?/u,
      /(?:(?<field>author|title|venue|keyword|year):\s*)?/u,
      "(?:",
      /["“”„«»](?<phrase>[^"“”«»]*)["“”«»]/u,
      /|(?<bracket>[()])/u,
      /|(?<term>[^\s()]*(?:\d\/|%2f|:\/\/)\S+|[^\s()]+)/u, // a DOI or link keeps its brackets
      ")",
    ]
      .map((part) => part.source ?? part)
      .join(""),
    "giu",
  );

  const YEAR = /(?:1[5-9]|20)\d\d/.source;
  const CITED_PAGE = /(?:[,:]\s*|,?\s*(?:pp?|S)\.\s*)\d{1,3}(?:\s?[-–]\s?\d+|\s?ff?)?/.source; // as in "Voss 2022, 45 f."

  // What people write around names, years and identifiers when they cite, and no record holds.
  const PADDING = [
    /\bet\.? al\b\.?|\bu\. ?a\.|\band others\b/gi,
    /\((?:eds?|éds?|dir|hgg?|hrsg)\.?\)/gi,
    /\barxiv (?:preprint|e-prints?),? (?=arxiv)|(?<=\d)\s*\[[a-z]+(?:-[a-z]+)?(?:\.[a-z-]+)?\]$/gi, // and "[hep-ph]"
    new RegExp(`(?<=^\\D+[\\s(]${YEAR}[a-f]?\\)?)${CITED_PAGE}(?=\\W*$)`, "g"),
    /\b(?:vol|no|nr|bd|pp?)\.\s*(?=\d)/gi,
    /\b(?:doi|hdl|handle|arxiv|pmid|pmcid|isbn(?:-1[03])?|issn|orcid)(?:\s*:\s*|\s+)(?=(?:pmc|[a-z.-]+\/)?\d|https?:)/gi,
    new RegExp(`(?<=(?:^|[\\s(])${YEAR})[a-f](?=$|[\\s).,;:])`, "g"), // 2022a
    /(?<=\p{L})['’]s\b|(?<![^\s:(-])[ae]l-(?=\p{L}{3})/giu, // Voss's, al-Farabi
  ];
  const JOINERS = /^(?:and|und|et)$/i;
  const isOperator = (token, name) => token?.term === name && !token.minus && !token.field;

  function parse(query) {
    const unpadded = (text) => PADDING.reduce((rest, padding) => rest.replace(padding, ""), text);
    // Phrases stay as they are.
    const cleaned = query.split(/(["“”„«»][^"“”«»]*["“”«»])/).map((part, n) => (n % 2 ? part : unpadded(part))).join("");
    const tokens = [...(cleaned.trim() ? cleaned : query).matchAll(TOKEN)].map(({ groups }) => groups);
    const joined = (kind, nodes) => (nodes.length > 1 ? { [kind]: nodes } : nodes[0]);
    const goesOn = () => tokens.length && tokens[0].bracket !== ")";

    function one(outerScope) {
      const token = tokens.shift();
      const scope = token.field?.toLowerCase() ?? outerScope;
      if (isOperator(token, "NOT") || isOperator(token, "OR")) {
        const node = goesOn() && one(scope);
        return node && token.term === "NOT" ? { not: node } : node;
      }
      let node;
      if (token.bracket === "(") {
        node = sequence(scope);
        tokens.shift();
      } else if (/[\p{L}\p{N}]/u.test(token.phrase ?? token.term ?? "")) {
        node = token.phrase ? { phrase: token.phrase, scope } : { term: token.term, scope };
      }
      return node && token.minus ? { not: node } : node;
    }

    // OR joins its neighbours, so `peat fen OR bog` needs peat.
    function choice(scope) {
      const nodes = [one(scope)];
      while (isOperator(tokens[0], "OR")) {
        tokens.shift();
        if (goesOn()) nodes.push(one(scope));
      }
      return joined("any", nodes.filter(Boolean));
    }

    function sequence(scope) {
      const nodes = [];
      while (goesOn()) nodes.push(choice(scope));
      const meant = nodes.filter((node) => node && !JOINERS.test(node.term ?? ""));
      return joined("all", meant.length ? meant : nodes.filter(Boolean));
    }

    const parts = [];
    do parts.push(sequence("any"));
    while (tokens.shift()); // a bracket that closes nothing
    // An operator alone may be the start of "ORCID" or "NOTES".
    return joined("all", parts.filter(Boolean)) ?? (/\p{L}/u.test(query) ? { term: query, scope: "any" } : null);
  }

  Object.assign(bibsiteSearch, { parse });
}
