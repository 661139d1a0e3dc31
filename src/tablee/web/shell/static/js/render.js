// The one way to update the page: say what an element should hold, and only the differences are
// applied. So a control that is focused or half pressed, and a card in flight, survive a redraw.

/** @import { Child } from "./dom.js" */

/** @type {WeakMap<EventTarget, Record<string, ((event: any) => unknown) | undefined>>} */
const listeners = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  const { currentTarget: element, type } = event;
  if (element) listeners.get(element)?.[type]?.call(element, event);
}

/**
 * Give an element these listeners in place of its last ones.
 * @param {Element} element @param {ReturnType<typeof listeners.get>} byType
 */
export function listen(element, byType = {}) {
  listeners.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, dispatch);
}

/** Strings become text; false and null are skipped. @param {Child[]} children */
export function nodesOf(children) {
  const kept = children.flat().filter((child) => child != null && child !== false);
  return kept.map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * Update an element's children to match these. An old child is reused if it has the same tag, first
 * class, and `data-key` or `data-choose`, so keep no references to the elements that you pass.
 * @param {Element} element @param {...Child} children
 */
export function render(element, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of [...element.childNodes].reverse()) {
    const identity = identityOf(old);
    if (!spare.get(identity)?.push(old)) spare.set(identity, [old]);
  }
  const nodes = nodesOf(children).map((wanted) => {
    const old = spare.get(identityOf(wanted))?.pop();
    if (old) patch(old, wanted);
    return old ?? wanted;
  });
  // Removing first means that what stays need not be moved, which would drop its focus.
  for (const unused of [...spare.values()].flat()) unused.remove();
  let next = element.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else element.insertBefore(node, next);
  }
}

/** A custom element fills itself, and may set attributes of its own. @param {Element} element */
const isCustom = (element) => element.localName.includes("-");

/** @param {Node} node */
function identityOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const key = node.getAttribute("data-key") ?? node.getAttribute("data-choose");
  return `${node.localName} ${isCustom(node) || node.classList[0]} ${key}`;
}

/** @param {Node} old @param {Node} wanted */
function patch(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  listen(old, listeners.get(wanted));
  if (old instanceof HTMLInputElement && wanted instanceof HTMLInputElement) {
    if (old.defaultChecked !== wanted.defaultChecked) old.checked = wanted.checked;
    if (old.defaultValue !== wanted.defaultValue && old.value !== wanted.value)
      old.value = wanted.value;
  }
  const custom = isCustom(old);
  for (const name of custom ? [] : old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's security policy forbids setting the style attribute, but not the style itself.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (!custom) render(old, ...wanted.childNodes);
}
