// Typing in a table's cells, as in a spreadsheet. The grid is one stop for Tab, and the arrows move within it.
import { unsaved } from "./morph.js";

const CELLS = "#cells tbody td";
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], Enter: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const placeOf = (cell) => [Number(cell.parentElement.dataset.row), cell.cellIndex - 1];
let current = null;
let pasted = [];
const unsent = new Set();

/** The fields that tell the server of the typed and pasted cells, and of the cell that the user is in. */
export function typedCells() {
  const typed = [...unsent].map((cell) => [...placeOf(cell), cell.textContent]);
  unsent.clear();
  const [row, column] = current?.isConnected ? placeOf(current) : ["", ""];
  return { cells: JSON.stringify([...typed, ...pasted.splice(0)]), row, column };
}

// Excel puts quotation marks round a cell that holds a line break.
function splitPasted(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of text.replace(/\r?\n$/, "").matchAll(/(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r?\n|$)/g)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (!end) break;
    if (end !== "\t") rows.push([]);
  }
  return rows;
}

function addRow(last) {
  const row = last.parentElement.insertRow();
  row.dataset.row = Number(last.dataset.row) + 1;
  row.append(Object.assign(document.createElement("th"), { scope: "row", textContent: Number(row.dataset.row) + 1 }));
  while (row.cells.length < last.cells.length) row.insertCell();
  return row;
}

function enter(cell) {
  if (!cell?.matches(CELLS)) return;
  cell.contentEditable = "plaintext-only";
  cell.focus();
}

/** `save` is told of a changed cell, and whether the user has finished with it. */
export function watchCells(save) {
  const on = (type, listener) =>
    document.addEventListener(type, (event) => {
      const cell = event.target.closest?.(CELLS);
      if (cell) listener(cell, event);
    });
  on("focusin", (cell) => {
    for (const stop of document.querySelectorAll(`${CELLS}[tabindex="0"]`)) stop.tabIndex = -1;
    current = Object.assign(cell, { tabIndex: 0, contentEditable: "plaintext-only" });
    getSelection().selectAllChildren(cell);
  });
  on("focusout", (cell) => unsent.has(cell) && save(cell, true));
  // The first click selects a cell whole, so that typing replaces it.
  on("mousedown", (cell, event) => {
    if (cell === document.activeElement) return;
    event.preventDefault();
    enter(cell);
  });
  on("input", (cell) => {
    unsaved.add(cell);
    unsent.add(cell);
    save(cell, false);
  });
  on("paste", (cell, event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const [top, left] = placeOf(cell);
    pasted = splitPasted(text).flatMap((row, down) => row.map((value, across) => [top + down, left + across, value]));
    save(cell, true);
  });
  on("keydown", (cell, event) => {
    if (!(event.key in MOVES)) return;
    const [down, across] = MOVES[event.key];
    const { isCollapsed, focusOffset } = getSelection();
    const atTheEnd = focusOffset === (across > 0 ? cell.textContent.length : 0);
    if (across && isCollapsed && !atTheEnd) return; // the caret is moving in the text
    event.preventDefault();
    const row = cell.parentElement;
    const below = () => row.nextElementSibling ?? (row.querySelector("td:not(:empty)") && addRow(row));
    enter((down > 0 ? below() : down < 0 ? row.previousElementSibling : row)?.cells[cell.cellIndex + across]);
  });
}
