// Builds and updates the page from nodes, never from markup, so that people's text stays text.

/** What the server passed to the template as `data`. */
export const pageData = JSON.parse(document.getElementById("page-data").textContent);

/**
 * `h("button.button.primary", { onclick, "aria-label": name }, "Pay")`. Attributes are optional.
 * `class` may be a list, `--name` sets a CSS variable; null, undefined and false are left out.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (!present(value)) continue;
    if (name.startsWith("on")) (element.handlers ??= {})[name] = element[name] = value;
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.classList.add(...[value].flat().filter(Boolean));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Makes `parent` hold these children, keeping the elements that are already there. Replacing them
 * would lose the focus, and any touch that began before the update and ends after it.
 */
export function fill(parent, ...children) {
  const wanted = nodes(children);
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (!alike(old, node)) old.replaceWith(node);
    else if (node instanceof Element) update(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

/** Says something for a few seconds. `tone` is "good", "warn" or "bad". */
export function toast(text, tone = "bad") {
  const notice = h("p.notice", { class: tone }, text);
  const toasts = document.getElementById("toasts");
  toasts.replaceChildren(notice);
  // Shown afresh, a popover lies above any open dialog.
  toasts.togglePopover(false);
  toasts.showPopover();
  setTimeout(() => notice.remove(), 5000);
}

const present = (value) => value !== null && value !== undefined && value !== false;

const nodes = (children) =>
  children
    .flat(Infinity)
    .filter(present)
    .map((child) => (child instanceof Node ? child : new Text(child)));

const alike = (a, b) => a.nodeName === b.nodeName && a.dataset?.id === b.dataset?.id;

function update(old, node) {
  if (old === node) return;
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy forbids the style attribute, but not the style object.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name in old.handlers) old[name] = null;
  Object.assign(old, (old.handlers = node.handlers));
  fill(old, [...node.childNodes]);
}
