/** The questions that are answered in the dock alone: sharing out a total, and typing in real dice. */

import { button, html } from "wartable/common/dom.js";
import { counted } from "wartable/common/words.js";
import { labelOf, pointsAt } from "wartable/play/tools/choices.js";

/** @import { AllocateQuestion, DiceQuestion, Suggested } from "wartable/play/asking.js" */
/** @import { Course } from "wartable/play/course.js" */
/** @import { Page, Tool } from "wartable/play/types.js" */

/** @type {(page: Page, course: Course<AllocateQuestion>, suggested?: Suggested) => Tool} */
export function allocating(page, course, suggested) {
  const { question } = course;
  const shares = [...(suggested?.answer.answer === "Shared" ? suggested.answer.shares : question.default)];
  const counts = shares.map((share) => html("b", { class: "count" }, String(share)));
  const takeOne = (/** @type {number} */ option) => {
    const others = shares.map((share, other) => (other === option ? 0 : share));
    if (Math.max(...others) === 0) return;
    shares[others.indexOf(Math.max(...others))]--;
    shares[option]++;
    counts.forEach((count, each) => (count.textContent = String(shares[each])));
  };
  const options = question.options.map((choice, option) => {
    const element = button([counts[option], ...labelOf(page, question, choice)], () => takeOne(option), { class: "choice" });
    pointsAt(page, element, choice);
    return element;
  });
  const confirm = button("Confirm", () => course.give({ answer: "Shared", shares }), { class: "primary" });
  page.dock.prompt({ title: question.prompt, unit: question.unit, hint: "Click an option to give it one more.", options });
  page.dock.closing([confirm]);
  return { key: (key) => key === "Enter" && (confirm.click(), true), close() {} };
}

/** @type {(page: Page, course: Course<DiceQuestion>) => Tool} */
export function throwing({ dock }, course) {
  const { prompt: title, unit, count, sides } = course.question;
  /** @type {number[]} */
  const faces = [];
  const tray = html("span", { class: "told tray" });
  const confirm = button("Confirm", () => course.give({ answer: "Thrown", faces }), { class: "primary" });
  const change = (/** @type {number} */ face) => {
    if (!face) faces.pop();
    else if (faces.length < count) faces.push(face);
    tray.replaceChildren(...faces.map((each) => html("span", { class: "die" }, String(each))));
    tray.append(faces.length < count ? ` ${count - faces.length} to go` : "");
    confirm.disabled = faces.length < count;
  };
  const keys = Array.from({ length: sides }, (_, face) => button(String(face + 1), () => change(face + 1), { class: "face" }));
  const hint = `Throw ${counted(count, `D${sides}`)}, and type or click each result.`;
  dock.prompt({ title, unit, hint, options: [...keys, button("Take back", () => change(0)), tray] });
  dock.closing([button("Throw for me", () => course.give(null)), confirm]);
  change(0);
  return {
    key(key) {
      if (key === "Enter") confirm.click();
      else if (key === "Backspace") change(0);
      else if (Number(key) >= 1 && Number(key) <= sides) change(Number(key));
      else return false;
      return true;
    },
    close() {},
  };
}
