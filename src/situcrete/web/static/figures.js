// A click on a figure: it moves a pick, finds or places a location, or marks a drawing's reference point.
import { unsaved } from "./morph.js";

/** The picture on show may still be the last result's, and the click is read against that one. */
export async function askUnderClick(image, { clientX, clientY }) {
  const { left, top, width, height } = image.getBoundingClientRect();
  const answer = await fetch(`${image.currentSrc}?across=${(clientX - left) / width}&up=${1 - (clientY - top) / height}`);
  return answer.ok ? answer.json() : null;
}

export function useClick(form, found, send, complain) {
  if (!found) return complain("That picture is out of date. Reload the page, and click again.");
  if (!found.x) return; // beside the axes
  if (form.matches(".points")) {
    const boxes = [...form.querySelectorAll("[data-clicked]")];
    const box = boxes.find(({ value }) => !value) ?? boxes.at(-1);
    unsaved.add(Object.assign(box, { value: `${Math.round(found.x)},${Math.round(found.y)}` }));
    box.parentElement.nextElementSibling.control.focus({ preventScroll: true });
  } else if (!form.matches(".map")) {
    unsaved.add(Object.assign(form.elements.cell, { value: found.x }));
    send(form);
  } else if (form.elements.row.value) {
    const [x, y] = form.elements.cell;
    [x.value, y.value] = [Number(found.x).toFixed(2), found.y];
    send(form);
    // Locations that have no position yet are placed one after another.
    const list = form.elements.row;
    const isPlacing = list.selectedOptions[0].text.startsWith("place");
    list.value = [...list.options].slice(list.selectedIndex + 1).find(({ text }) => isPlacing && text.startsWith("place"))?.value ?? "";
  } else {
    form.querySelector("output").value = found.nearest ? describe(found.nearest) : "No location is on this drawing yet.";
  }
}

// From the report's tables that have a row for it.
function describe(location) {
  const said = new Map();
  for (const row of document.querySelectorAll(".report tbody tr")) {
    const [headers, cells] = [row.closest("table").tHead.rows[0].cells, [...row.cells].map((cell) => cell.textContent)];
    if (!cells.slice(0, 2).includes(location)) continue;
    cells.forEach((text, at) => ["", "–", location].includes(text) || said.set(headers[at].textContent.toLowerCase(), text));
  }
  return [location, ...[...said].map(([header, text]) => `${header}: ${text}`)].join(" · ");
}

document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches(".points")) return;
  const [firstSeen, first, secondSeen, second] = [...target.querySelectorAll("[type=text]")].map(({ value }) => value);
  formData.set("drawing_points", `${first}=${firstSeen}; ${second}=${secondSeen}`);
});
