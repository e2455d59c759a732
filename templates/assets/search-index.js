// Loads the prebuilt index in search/, and only the parts that a question needs. docs/architecture.md has its format.
// A work is known by its number in the site's list, the newest first. The other scripts add to this object.
"use strict";
window.bibsiteSearch = (() => {
  const FEW = 5; // files, that a key may wait for
  const memories = [];
  const loaded = new Set(); // addresses
  let attempt = "";

  // Keeps the promises of an async function, by its arguments.
  function remembered(compute, most = Infinity) {
    const known = new Map();
    memories.push(known);
    return (...given) => {
      const key = given.join(" ");
      if (!known.has(key)) {
        if (known.size >= most) known.clear();
        known.set(key, compute(...given));
        known.get(key).catch(() => known.delete(key)); // the network may come back
      }
      return known.get(key);
    };
  }

  // Forgets all that was loaded, since the site may have been rebuilt. New addresses pass by a request that hangs.
  function startAfresh() {
    for (const known of memories) known.clear();
    loaded.clear();
    attempt = `?${Date.now()}`;
  }

  // Each file is a script that calls `receive`, since a page on file:// cannot fetch.
  const receive = (value) => (document.currentScript.value = value);
  const run = (src) =>
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src, charset: "utf-8" });
      script.onload = () => (script.remove(), resolve(script.value));
      script.onerror = () => (script.remove(), reject(new Error(`${src} did not load`)));
      document.head.append(script);
    });

  function decode(base64) {
    if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
    const binary = atob(base64);
    const bytes = new Uint8Array(binary.length);
    for (let n = 0; n < bytes.length; n++) bytes[n] = binary.charCodeAt(n);
    return bytes;
  }
  const unpack = (base64) => new Response(new Response(decode(base64)).body.pipeThrough(new DecompressionStream("deflate"))).json();

  const load = remembered(async (address) => {
    const value = await run(address + attempt);
    loaded.add(address);
    return typeof value === "string" ? unpack(value) : value;
  });

  // Those of these files that an answer in haste does without: all that have yet to load, unless they are few.
  function postponed(addresses) {
    const missing = [...new Set(addresses)].filter((address) => !loaded.has(address));
    return missing.length > FEW ? missing : [];
  }

  const located = (runs) => {
    let end = 0;
    return runs.map(([address, size, shards]) => ({ address, shards, start: end, end: (end += size) }));
  };
  const contents = remembered(async () => {
    // A cached copy would name files that a later build has removed, and reloading the page would not renew it.
    const written = await run(`search/index.js?${Date.now()}`);
    const volumes = located(written.volumes);
    return { ...written, volumes, blocks: located(written.blocks), size: volumes.at(-1)?.end ?? 0 };
  });

  // A position in a volume is two characters, each a digit. The index says how it writes those.
  function eachWork(positions, volume, { zero, radix }, visit) {
    for (let n = 0; n < positions.length; n += 2) {
      visit(volume.start + (positions.charCodeAt(n) - zero) * radix + positions.charCodeAt(n + 1) - zero);
    }
  }

  // A string's parts, which are cut when they are first asked for. Most of a shard's never are.
  function lazilySplit(text) {
    let parts;
    return () => (parts ??= text.split(" "));
  }

  const shard = remembered(async (address) => {
    const { fields, seconds } = await load(address);
    const split = ([field, [words, positions]]) => ({ field, words: lazilySplit(words), positions: lazilySplit(positions) });
    return { fields: Object.entries(fields).map(split), seconds: lazilySplit(seconds) };
  });
  // The shard of a volume that has the words with this one's first letter.
  const shardAddress = (volume, word) => `${volume.address}.${word.codePointAt(0) % volume.shards}.js`;

  // A facet's values by key, each with its label and works.
  const facet = remembered(async (name) => {
    const index = await contents();
    const volumes = index.facets.some(([known]) => known === name) ? index.volumes : [];
    const parts = await Promise.all(volumes.map((volume) => load(`${volume.address}.${name}.js`)));
    const values = new Map();
    parts.forEach((rows, number) => {
      for (const [key, label, positions, detail] of rows) {
        if (!values.has(key)) values.set(key, { key, label, detail, works: [] });
        const { works } = values.get(key);
        // Two spellings of a keyword share a key, and one work may have both.
        const before = works.at(-1) >= volumes[number].start ? new Set(works) : null;
        eachWork(positions, volumes[number], index, (work) => before?.has(work) || works.push(work));
      }
    });
    return values;
  });

  const holderOf = (work, runs) => runs.find(({ end }) => work < end);

  // The rows of some works, from the files with this suffix. `runs` is "blocks" or "volumes".
  async function rows(runs, suffix, works) {
    const all = (await contents())[runs];
    const holders = works.map((work) => holderOf(work, all));
    const loading = [...new Set(holders)].map(async (holder) => [holder, await load(holder.address + suffix)]);
    const files = new Map(await Promise.all(loading));
    return holders.map((holder, n) => files.get(holder)[works[n] - holder.start]);
  }

  function worksIn(scores) {
    const works = [];
    for (let work = 0; work < scores.length; work++) if (scores[work]) works.push(work);
    return works;
  }

  return {
    receive,
    remembered,
    startAfresh,
    load,
    postponed,
    contents,
    eachWork,
    worksIn,
    shard,
    shardAddress,
    facet,
    entries: (works) => rows("blocks", ".js", works),
    citations: (works) => rows("blocks", ".cite.js", works),
    prose: (works) => rows("blocks", ".prose.js", works),
    proseAddresses: (works, { blocks }) => [...new Set(works.map((work) => `${holderOf(work, blocks).address}.prose.js`))],
    texts: (field, works) => rows("volumes", `.${field}-texts.js`, works),
    sortKeys: (works) => rows("volumes", ".order.js", works),
  };
})();
