// Things side by side, with their differences marked.

// Text only ever goes in as text.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(child => child || child === 0));
  return made;
}

const tokens = text => text.match(/[\p{L}\p{N}\p{M}]+|[^]/gu) ?? [];

// How many letters two words share at their start, and then at their end.
function ends(one, other) {
  const most = Math.min(one.length, other.length);
  let start = 0, end = 0;
  while (start < most && one[start] === other[start]) start++;
  while (start + end < most && one.at(-1 - end) === other.at(-1 - end)) end++;
  return [start, end];
}

// A word that the other side lacks is marked. Where that side has nearly the same word, so are the letters that differ.
function markedWord(word, strangers) {
  const letters = [...word];
  for (const stranger of strangers) {
    const [start, end] = ends(letters, [...stranger]);
    if (start + end >= 0.6 * letters.length && start + end < letters.length) {
      const part = (from, to) => letters.slice(from, to).join("");
      const last = letters.length - end;
      return element("mark", {}, part(0, start), element("b", {}, part(start, last)), part(last));
    }
  }
  return element("mark", {}, word);
}

function differences(line, own, others) {
  const ownTokens = new Set(own.flatMap(tokens));
  const sides = others.map(lines => new Set(lines.flatMap(tokens)));
  const strangers = sides.flatMap(side => [...side]).filter(token => !ownTokens.has(token));
  const isCommon = token => !token.trim() || sides.every(side => side.has(token));
  return tokens(line).map(token => (isCommon(token) ? token : markedWord(token, strangers)));
}

function cell(row, at) {
  const own = row.cells[at];
  const others = row.cells.filter((lines, other) => other !== at && lines.length);
  const content = line => {
    if (row.mark === "differences") return differences(line, own, others);
    const isShared = row.mark === "shared" && others.some(lines => lines.includes(line));
    return isShared ? element("mark", { className: "shared" }, line) : line;
  };
  const lines = own.map(line => element("div", { dir: "auto" }, content(line)));
  return element("td", {}, lines.length ? lines : element("span", { className: "quiet" }, "–"));
}

const line = row =>
  element(
    "tr",
    { className: `row-${row.name.split(" ")[0]}` },
    element("th", { scope: "row" }, row.name),
    row.cells.map((_, at) => cell(row, at)),
  );

// For a list: only the rows in which the sides contradict each other.
export function contradictions({ rows }) {
  const gist = lines => lines.join().toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const differing = rows.filter(row => row.mark === "differences" && new Set(row.cells.map(gist).filter(Boolean)).size > 1);
  return element("table", { className: "comparison brief" }, element("tbody", {}, differing.map(line)));
}

export function comparison({ columns, rows }) {
  const heading = ({ heading, href }) =>
    element("th", { scope: "col" }, href ? element("a", { href, target: "_blank" }, heading) : heading);
  return element(
    "table",
    { className: "comparison" },
    element("thead", {}, element("tr", {}, element("td"), columns.map(heading))),
    element("tbody", {}, rows.map(line)),
  );
}
