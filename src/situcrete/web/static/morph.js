// Bringing the page into line with the server's answer, without disturbing what the user is doing.

/** The fields and cells that hold something which the server does not have yet. */
export const unsaved = new Set();

const keyOf = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}.${node.matches?.("div, p") ? node.classList[0] : ""}`;
// The script's own marks, and the user's opening of a fold, are not the server's to take away.
const OURS = new Set(["open", "tabindex", "contenteditable"]);

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (fresh.hasAttribute("data-stands-in")) {
    old.classList.add("is-stale"); // the last result stays until the next is ready, so the page does not jump
  } else if (old.matches("form.map")) {
    const chosen = old.elements.row.value; // the user's place in the list of locations
    morphChildren(old, fresh);
    old.elements.row.value = chosen;
  } else if (!unsaved.has(old)) {
    const served = fresh.type === "checkbox" ? fresh.checked : fresh.value;
    if (!old.isEqualNode(fresh) || old.querySelector("input, select, textarea")) {
      copyAttributes(old, fresh);
      morphChildren(old, fresh);
    }
    if (old.matches("input[type=checkbox]")) old.checked = served;
    else if (old.matches("input[type=text], select, textarea") && old.value.trim() !== served.trim()) old.value = served;
  }
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !OURS.has(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes) {
    if (!spare.has(keyOf(node))) spare.set(keyOf(node), []);
    spare.get(keyOf(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) if (!isTypedIn(node)) node.remove();
  // Only text is moved to make way, since an element that is moved loses the focus.
  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept) morph(kept, node);
    const wanted = kept ?? node;
    if (kept?.nodeType === Node.ELEMENT_NODE && kept.contains(document.activeElement)) next = kept;
    if (wanted === next) next = next.nextSibling;
    else old.insertBefore(wanted, next);
  }
}

// A row that was added by typing, and that the server has yet to hear of.
const isTypedIn = (node) => node.nodeName === "TR" && [...unsaved, document.activeElement].some((cell) => node.contains(cell));
