// Sorts the controls within reach by what they do, whichever player, card or rule they are for.
(() => {
  const lastPart = (address) =>
    address
      ?.split("?")[0]
      .split("/")
      .pop()
      .replace(/^[A-Z\d]{5}$/, "");
  const typeOf = (tap) => new URLSearchParams(tap).get("type");

  function kindOf(control) {
    const { form } = control.control ?? control;
    const parts = {
      in: control.closest("dialog") && (control.closest("[data-stay]") ? "lasting sheet" : "sheet"),
      taps: typeOf(control.dataset.tap),
      opens: lastPart(control.getAttribute("hx-get")) ?? control.dataset.dialog,
      leads: lastPart(control.getAttribute("href")),
      picks: control.control?.type,
      sends:
        control.type === "submit" &&
        form &&
        (typeOf(form.dataset.tap) ??
          lastPart(form.getAttribute("hx-post") ?? form.getAttribute("action"))),
    };
    const said = Object.entries(parts).filter(([, value]) => value);
    const plain = said.every(([name]) => name === "in");
    const [family] = control.id.split("-");
    const marks = plain ? [family, ...Object.keys(control.dataset)] : [control.dataset.repeat];
    return [control.localName, ...said.flat(), ...marks]
      .filter(Boolean)
      .join(" ")
      .replace(/-(\d+|[A-Z])\b/g, "");
  }

  // What is folded away is within reach too.
  function isShown(control) {
    const fold = control.parentElement.closest("details:not([open])");
    return fold ? !control.closest("[hidden]") && isShown(fold) : control.checkVisibility();
  }

  const all = () =>
    [
      ...(document.querySelector("dialog[open]") ?? document).querySelectorAll(
        "button, a, summary, label",
      ),
    ].filter((control) => isShown(control) && !control.matches(":disabled"));

  const find = (kind) => all().find((control) => kindOf(control) === kind);

  // Only these take a second tap at the spot of the first, so only for these does layout matter.
  const quick = () => all().filter((control) => control.dataset.repeat);
  let quickWhenAimed = [];

  window.controls = {
    find,

    // The quick controls that the tap has brought within reach, and that the guard does not hold.
    uncovered: () =>
      quick()
        .filter((control) => !quickWhenAimed.includes(control) && !("fresh" in control.dataset))
        .map((control) => control.id),

    // Olmen's cards take any quick taps.
    kinds: () => [...new Set(all().map(kindOf))].filter((kind) => kind !== "button taps card any"),

    // Unfolds the control and fills in what its form needs. Gives the point to tap at this pace.
    async aim(kind, ms) {
      await document.fonts.ready;
      const control = find(kind);
      const outer = (inner) => inner.parentElement.closest("details");
      let fold = outer(control.localName === "summary" ? control.parentElement : control);
      for (; fold; fold = outer(fold)) fold.open = true;
      for (const input of control.form?.querySelectorAll("input[required]") ?? []) {
        if (!input.validity.valueMissing) continue;
        if (input.type === "radio") input.checked = true;
        else input.value = "3";
      }
      control.scrollIntoView({ block: "center" });
      await window.finger.rest();
      window.finger.pace(ms);
      quickWhenAimed = quick();
      const { x, y, width, height } = control.getBoundingClientRect();
      const point = [x + width / 2, y + height - 8];
      if (!control.contains(document.elementFromPoint(...point)))
        throw new Error(`${kind} is covered`);
      return point;
    },
  };
})();
