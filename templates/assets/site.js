// Turns a work's citations, which are readable without a script, into tabs with buttons to copy and save.
{
  const cite = document.getElementById("cite");

  const element = (name, properties, ...children) => {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  };

  // Where it is pasted, a formula would lose its roots and fractions, and plain text its superscripts too.
  const spelt = (panel, selector) => {
    const clone = panel.cloneNode(true);
    for (const span of clone.querySelectorAll(selector)) span.replaceWith(span.dataset.plain);
    return clone;
  };

  // The clipboard API is missing on plain http. Copying a selection works everywhere.
  const copy = async (panel) => {
    const flavours = [["text/plain", spelt(panel, "[data-plain]").textContent]];
    if (panel.tagName !== "PRE") flavours.push(["text/html", spelt(panel, "[data-plain]:has(math)").innerHTML]);
    try {
      const blobs = flavours.map(([type, content]) => [type, new Blob([content], { type })]);
      await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
      return true;
    } catch {
      const fill = (event) => {
        for (const flavour of flavours) event.clipboardData.setData(...flavour);
        event.preventDefault();
      };
      document.addEventListener("copy", fill, { once: true });
      getSelection().selectAllChildren(panel);
      return document.execCommand("copy");
    }
  };

  const save = (panel, suffix) => {
    const href = URL.createObjectURL(new Blob([panel.textContent], { type: "application/octet-stream" }));
    element("a", { href, download: `${cite.dataset.name.replace(/[^\w-]+/g, "-")}.${suffix}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };

  const makeTabs = (box, boxNumber) => {
    let current;
    const choices = [...box.children].map((details, number) => {
      const id = `cite-${boxNumber}-${number}`;
      const tab = element("button", { id: `${id}-tab` }, details.firstElementChild.textContent);
      const panel = Object.assign(details.lastElementChild, { id, tabIndex: 0 });
      tab.setAttribute("role", "tab");
      tab.setAttribute("aria-controls", id);
      panel.setAttribute("role", "tabpanel");
      panel.setAttribute("aria-labelledby", tab.id);
      return { tab, panel, suffix: details.dataset.suffix };
    });
    const choose = (choice) => {
      current = choice;
      for (const { tab, panel } of choices) {
        panel.hidden = tab !== choice.tab;
        tab.tabIndex = panel.hidden ? -1 : 0;
        tab.setAttribute("aria-selected", !panel.hidden);
      }
    };

    const tabs = element("div", {}, ...choices.map(({ tab }) => tab));
    tabs.setAttribute("role", "tablist");
    for (const choice of choices) choice.tab.onclick = () => choose(choice);
    tabs.onkeydown = (event) => {
      const at = choices.indexOf(current);
      const step = document.dir === "rtl" ? -1 : 1;
      const to = { ArrowRight: at + step, ArrowLeft: at - step, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      choose(choices.at(to % choices.length));
      current.tab.focus();
    };

    const copier = element("button", {}, cite.dataset.copy);
    copier.setAttribute("aria-live", "polite");
    copier.onclick = async () => {
      if (!(await copy(current.panel))) return;
      copier.textContent = cite.dataset.copied;
      setTimeout(() => (copier.textContent = cite.dataset.copy), 1500);
    };
    const bar = element("div", { className: "bar" }, tabs, copier);
    if (choices[0].suffix) {
      bar.append(element("button", { onclick: () => save(current.panel, current.suffix) }, cite.dataset.save));
    }
    choose(choices[0]);
    box.replaceChildren(bar, ...choices.map(({ panel }) => panel));
  };

  cite?.querySelectorAll(".citations").forEach(makeTabs);
}

// A formula that is wider than the page scrolls by itself, so the keyboard must be able to reach it.
for (const formula of document.querySelectorAll("math:not(a math)")) {
  if (formula.clientWidth && formula.scrollWidth > formula.clientWidth) formula.setAttribute("tabindex", "0");
}

// A long list is closed from anywhere in it, and the reader must not be left far below it.
for (const details of document.querySelectorAll(".work header details")) {
  details.ontoggle = () => details.open || details.scrollIntoView({ block: "nearest" });
}
