// Shows a list of this site in each `<div data-bibsite="...">` of another. The list lives in a shadow tree, which
// inherits the host's font and colour and keeps all other styles apart. Until it arrives, the div's content stays.
(() => {
  const site = new URL("..", document.currentScript.src);

  // A list's pages are scripts, because those need no permission from the server to cross origins.
  const load = (address) =>
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = new URL(address, site);
      script.addEventListener("bibsite", (event) => resolve(event.detail));
      script.onload = script.onerror = () => {
        script.remove();
        reject(new Error(`bibsite: there is no list at ${script.src}`));
      };
      document.head.append(script);
    });

  const sectionsOf = (html) => {
    const template = document.createElement("template");
    template.innerHTML = html;
    for (const name of ["href", "src"]) {
      for (const element of template.content.querySelectorAll(`[${name}]`)) {
        const written = element.getAttribute(name);
        if (!/^[a-z]+:/i.test(written)) element.setAttribute(name, new URL(written, site));
      }
    }
    return [...template.content.children];
  };

  const embed = async (host) => {
    const name = host.dataset.bibsite || "all";
    if (host.shadowRoot || !/^(all|(groups|authors)\/[a-z0-9-]+)$/.test(name)) return;
    let page = await load(`embed/${name}.js`);
    if (host.shadowRoot) return; // the snippet's script is on the page twice
    const limit = Number(host.dataset.limit) || Infinity;
    const styles = Object.assign(document.createElement("link"), { rel: "stylesheet" });
    styles.href = new URL("assets/embed.css", site);
    const list = document.createElement("div");
    const more = Object.assign(document.createElement("button"), { type: "button", textContent: page.more });
    host.attachShadow({ mode: "open" }).append(styles, list, more);

    const show = () => {
      for (const section of sectionsOf(page.html)) {
        const last = list.lastElementChild;
        const continues = last?.firstElementChild.textContent === section.firstElementChild.textContent;
        if (continues) last.lastElementChild.append(...section.lastElementChild.children);
        else list.append(section);
      }
      const entries = [...list.querySelectorAll(".entries > li")];
      for (const entry of entries.slice(limit)) entry.remove();
      for (const emptied of list.querySelectorAll("section:has(.entries):not(:has(li))")) emptied.remove();
      more.hidden = !page.next || entries.length >= limit;
    };
    more.onclick = async () => {
      const shown = list.querySelectorAll(".entries > li").length;
      more.disabled = true;
      page = await load(page.next).finally(() => (more.disabled = false));
      show();
      list.querySelectorAll(".entries > li")[shown]?.querySelector("a")?.focus();
    };
    show();
    // A limit asks for that many works at once, however the list is cut into pages.
    while (limit < Infinity && !more.hidden) {
      more.disabled = true;
      page = await load(page.next).finally(() => (more.disabled = false));
      show();
    }
  };

  const start = () => {
    for (const host of document.querySelectorAll("[data-bibsite]")) {
      const wanted = host.dataset.site ? new URL(host.dataset.site.replace(/\/?$/, "/"), location.href) : site;
      if (wanted.href === site.href) embed(host).catch((error) => console.warn(error.message));
    }
  };
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
