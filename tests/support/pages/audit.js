// The layout audit. It runs in the page, and lists what a player could not read or could not tap.
// `least` gives the smallest side, in pixels, of the controls that each selector finds.

({ width, least }) => {
  const CONTROLS = "button, a[href], select, summary, input:not([type=hidden]), textarea";
  const NAMES = "bdi, [data-me]";
  const SHORTEST_CUT_NAME = 15;
  const LETTERS_OF_A_CUT_NAME = 8;
  const SMALLEST_TYPE = 9;
  /** In ems. Two figures that are closer than this read as one. */
  const GAP_BETWEEN_FIGURES = 0.25;
  const faults = new Set();
  const style = (element, part) => getComputedStyle(element, part);
  const called = (element) => `${element.localName}.${element.classList[0] ?? element.id}`;
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const holds = (box, x, y) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  const scope =
    [...document.querySelectorAll("dialog[open]")].at(-1) ??
    document.querySelector("#panel.open") ??
    document.body;

  const inSight = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !lineage(element).some((each) => style(each).clipPath === "inset(50%)");

  /** "cut" by an edge, "scrolled" out of a box that can bring it back, or "whole". */
  function framing(box, element) {
    for (const frame of lineage(element)) {
      const { overflowX, overflowY, position, textOverflow } = style(frame);
      const edge = frame.getBoundingClientRect();
      const past = (one, other) => Math.max(one, other) > 1;
      if (overflowX !== "visible" && past(edge.left - box.left, box.right - edge.right))
        return "cut";
      // An ellipsis takes whole letters, however little is missing.
      if (textOverflow === "ellipsis" && box.right - edge.right > 0.05) return "cut";
      // Nobody thinks of scrolling a board's prompt.
      const scrolls = overflowY === "auto" && !frame.closest("[data-notices]");
      if (overflowY !== "visible" && past(edge.top - box.top, box.bottom - edge.bottom))
        return scrolls ? "scrolled" : "cut";
      if (position === "fixed") break;
    }
    if (box.left < -1 || box.right > width + 1) return "cut";
    if (box.top >= -1 && box.bottom <= innerHeight + 1) return "whole";
    return document.documentElement.scrollHeight > innerHeight ? "scrolled" : "cut";
  }

  function boxesOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    // A line's box is taller than its letters.
    const ink = 0.72 * parseFloat(style(node.parentElement).fontSize);
    return [...range.getClientRects()]
      .filter((box) => box.width > 0.5)
      .map((box) => new DOMRect(box.x, box.y + (box.height - ink) / 2, box.width, ink));
  }

  function paints(element, x, y, behind) {
    const filled = ({ backgroundColor, backgroundImage }) =>
      backgroundImage !== "none" || !/[,/] 0(\.[01]\d*)?\)$/.test(backgroundColor);
    const parts = ["::before", "::after"].map((part) => style(element, part));
    if (behind || !holds(element.getBoundingClientRect(), x, y))
      return parts.some((part) => part.content !== "none" && filled(part));
    if (element.matches("img, svg *") || filled(style(element))) return true;
    return [...element.childNodes].some(
      (node) => node instanceof Text && boxesOf(node).some((box) => holds(box, x, y)),
    );
  }

  function coverOf(element, x, y) {
    const stack = document.elementsFromPoint(x, y);
    const own = stack.findIndex((each) => element.contains(each));
    const above = stack.slice(0, own < 0 ? stack.findIndex((each) => each.contains(element)) : own);
    return above.find((each) => inSight(each) && paints(each, x, y, each.contains(element)));
  }

  const quoted = (node) => `“${node.data.trim().slice(0, 40)}” in ${called(node.parentElement)}`;

  /** Each line of text that is not cut, for `checkSpacing`. */
  const lines = [];

  function checkText(node) {
    const element = node.parentElement;
    const text = quoted(node);
    const size = parseFloat(style(element).fontSize);
    const name = element.closest(NAMES);
    if (size < SMALLEST_TYPE) faults.add(`tiny text: ${text}`);
    // A long name may end in an ellipsis, so long as its beginning can be read.
    // So may the visitor's own, in the site's header.
    if (name && (node.length >= SHORTEST_CUT_NAME || name.closest(".site-header"))) {
      const shortens = lineage(element).some((each) => style(each).textOverflow === "ellipsis");
      const beginning = boxesOf(node, 0, Math.min(node.length, LETTERS_OF_A_CUT_NAME));
      if (shortens && beginning.every((box) => framing(box, element) !== "cut")) return;
    }
    for (const { 0: word, index } of node.data.matchAll(/[^\s\-–/]{2,}/g)) {
      const heights = new Set(boxesOf(node, index, index + word.length).map(({ y }) => y));
      if (heights.size > 1 && !name && !node.data.includes("://"))
        faults.add(`broken word: ${text}`);
    }
    const control = element.closest(CONTROLS)?.getBoundingClientRect();
    for (const box of boxesOf(node)) {
      const framed = framing(box, element);
      if (framed === "cut") faults.add(`clipped text: ${text}`);
      if (framed !== "whole") continue;
      lines.push({ node, box, size });
      const spill = (sides) => Math.max(...sides) > 2;
      if (control && spill([control.left - box.left, box.right - control.right]))
        faults.add(`text wider than its control: ${text}`);
      if (control && spill([control.top - box.top, box.bottom - control.bottom]))
        faults.add(`text taller than its control: ${text}`);
      const count = Math.max(2, Math.min(16, Math.round((2 * box.width) / size)));
      for (let sample = 0; sample < count; sample++) {
        const x = box.x + (box.width * (sample + 0.5)) / count;
        const y = box.y + box.height * (sample % 2 ? 0.75 : 0.25);
        const cover = coverOf(element, x, y);
        if (cover) faults.add(`covered text: ${text}, by ${called(cover.closest("svg") ?? cover)}`);
      }
    }
  }

  /** Figures in boxes of their own, such as two cells of a table, must stand apart. */
  function checkSpacing() {
    const blockOf = ({ node }) =>
      lineage(node.parentElement).find((each) => style(each).display !== "inline");
    const before = lines.filter(({ node }) => /[\d½%]$/.test(node.data));
    const after = lines.filter(({ node }) => /^[\d½+−]/.test(node.data));
    for (const left of before)
      for (const right of after) {
        const level = left.box.top < right.box.bottom && right.box.top < left.box.bottom;
        const gap = (right.box.left - left.box.right) / Math.min(left.size, right.size);
        if (!level || left.box.left >= right.box.left || gap >= GAP_BETWEEN_FIGURES) continue;
        if (blockOf(left) !== blockOf(right) && !isParted(left.node, right.node))
          faults.add(`touching figures: ${quoted(left.node)} and ${quoted(right.node)}`);
      }
  }

  /** Whether either text lies on a piece with an edge of its own, such as a card. */
  function isParted(one, other) {
    const hasEdge = (node, neighbour) =>
      lineage(node.parentElement).some(
        (each) => !each.contains(neighbour) && parseFloat(style(each).borderLeftWidth) > 0,
      );
    return hasEdge(one, other) || hasEdge(other, one);
  }

  /** Each control that is wholly in sight, for `checkOverlaps`. */
  const controls = [];

  /** Siblings may overlap, as the cards of a hand do. So may a name plate's unpainted button. */
  function checkOverlaps() {
    const painted = controls.filter(({ control }) => !control.matches(".seat-open"));
    for (const [index, one] of painted.entries())
      for (const other of painted.slice(index + 1)) {
        const [a, b] = [one.box, other.box];
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        const siblings = one.control.parentElement === other.control.parentElement;
        if (Math.min(across, down) > 2 && !siblings)
          faults.add(`overlapping controls: ${one.label} and ${other.label}`);
      }
  }

  function checkControl(control) {
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    const label = `${called(control)} “${control.textContent.trim().slice(0, 30)}”`;
    if (control.matches("select, textarea, input:not([type=radio], [type=checkbox], [type=range])"))
      if (parseFloat(style(control).fontSize) < 16) faults.add(`field that iOS zooms: ${label}`);
    const side = Math.max(
      ...Object.entries(least).map(([selector, size]) => (control.matches(selector) ? size : 0)),
    );
    // A link in a sentence is as tall as its words.
    if (Math.min(box.width, box.height) < side - 0.1 && style(control).display !== "inline")
      faults.add(`small control: ${label}, ${Math.round(box.width)}×${Math.round(box.height)}`);
    const framed = framing(box, control.parentElement);
    if (framed === "cut") faults.add(`clipped control: ${label}`);
    if (framed === "scrolled" && scope.querySelector("dialog > #call > *"))
      faults.add(`covered control: ${label}, pushed out of sight by a card from the inbox`);
    if (framed !== "whole" || style(control).display === "inline") return;
    controls.push({ control, box, label });
    for (const along of [0.25, 0.5, 0.75]) {
      const top = document.elementFromPoint(box.x + box.width * along, box.y + box.height * along);
      if (!(control.closest("label") ?? control).contains(top))
        faults.add(`covered control: ${label}, by ${called(top)}`);
    }
  }

  const all = [scope, ...scope.querySelectorAll("*")].filter(inSight);
  if (document.documentElement.scrollWidth > width) faults.add("sideways scrolling: the page");
  for (const box of all.filter((each) => style(each).overflowX === "auto"))
    if (box.scrollWidth > box.clientWidth + 1) faults.add(`sideways scrolling: ${called(box)}`);
  all.filter((each) => each.matches(CONTROLS)).forEach(checkControl);
  checkOverlaps();

  // What a finger passes through can still hide a word.
  const solid = new CSSStyleSheet();
  solid.replaceSync("*, ::before, ::after { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(solid);
  for (const element of all.filter((each) => !each.matches("option, textarea")))
    for (const node of element.childNodes)
      if (node instanceof Text && node.data.trim()) checkText(node);
  document.adoptedStyleSheets.pop();
  checkSpacing();
  return [...faults];
};
