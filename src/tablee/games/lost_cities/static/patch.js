/**
 * Make `old` look like `wanted`, keeping the elements that stay: a control that is focused or
 * half pressed, and a card in flight, must survive a redraw.
 * @param {Element} old @param {Element} wanted
 */
export function patch(old, wanted) {
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's security policy forbids setting the style attribute, but not the style itself.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  const [had, wants] = [[...old.childNodes], [...wanted.childNodes]];
  wants.forEach((child, index) => {
    if (index < had.length) patchChild(had[index], child);
    else old.append(child);
  });
  for (const extra of had.slice(wants.length)) extra.remove();
}

/** @param {ChildNode} old @param {ChildNode} wanted */
function patchChild(old, wanted) {
  if (old instanceof HTMLElement && wanted instanceof HTMLElement) {
    if (identity(old) !== identity(wanted)) old.replaceWith(wanted);
    // A custom element fills itself.
    else if (!old.localName.includes("-")) patch(old, wanted);
  } else if (!old.isEqualNode(wanted)) old.replaceWith(wanted);
}

/** @param {HTMLElement} element */
function identity(element) {
  return [element.localName, element.dataset.card, element.getAttribute("seat")].join();
}
