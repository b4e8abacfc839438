/** What every page of the lobby does, wherever its markup asks for it. */

import { obeyCommands } from "wartable/lobby/commands.js";
import { takeFiles } from "wartable/lobby/files.js";
import { follow } from "wartable/lobby/follow.js";
import { growLists, guardForms, keepSums } from "wartable/lobby/forms.js";
import { keepLive } from "wartable/lobby/live.js";
import { TablePreview } from "wartable/lobby/preview.js";
import { showLocalTimes } from "wartable/lobby/times.js";

customElements.define("table-preview", TablePreview);
obeyCommands();
guardForms();
for (const form of document.forms) {
  growLists(form);
  keepSums(form);
  if (form.matches(".drop")) takeFiles(form);
  if (form.matches("[data-live]")) keepLive(form);
}
for (const part of document.querySelectorAll("[data-follow]")) follow(part);
showLocalTimes();
