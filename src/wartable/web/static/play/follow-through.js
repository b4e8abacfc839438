/** Once a unit has been told to shoot, fires each of its weapons at that target without asking again. */

import { choiceOf, picked } from "wartable/play/course.js";
import { preferences } from "wartable/play/preferences.js";

/** @import { Answer, Question } from "wartable/play/asking.js" */
/** @import { Step } from "wartable/play/course.js" */

export class FollowThrough {
  /** @type {Map<number | undefined, number | undefined>} Each unit that is shooting, and its target. */
  #firing = new Map();

  /** @param {Step[]} steps What the player has just answered. */
  note(steps) {
    for (const choice of steps.map(choiceOf)) {
      if (choice?.intent === "activate") this.forget();
      if (choice?.intent === "shoot" && !this.#firing.has(choice.unit)) this.#firing.set(choice.unit, choice.target);
    }
  }

  forget() {
    this.#firing.clear();
  }

  /** @type {(question: Question) => Answer | undefined} None if it is not such a matter, would cost a charge, is a choice of where to hit, or is better not fired. */
  answerTo(question) {
    const isSimple = question.kind === "allocate" || (question.kind === "pick" && question.most === 1);
    if (!isSimple || question.routine || preferences.chooseWeapons) return;
    if (question.options.some(({ intent }) => intent === "activate")) this.forget();
    const shots = question.options.filter(({ intent }) => intent === "shoot");
    if (!shots.length || !this.#firing.has(question.unit) || shots.some(({ forgoes, part }) => forgoes?.length || part)) return;
    const suggested = question.kind === "pick" ? question.default[0] : question.default.indexOf(question.total);
    if (question.options[suggested]?.intent === "pass") return;
    const amongWeapons = shots.every(({ target }) => target === shots[0].target);
    if (!amongWeapons && shots.some(({ model }) => model === undefined)) return;
    if (question.kind === "allocate") return { answer: "Shared", shares: question.default };
    const choice = shots.find(({ target }) => target === this.#firing.get(question.unit)) ?? shots[0];
    return picked(question.options.indexOf(choice));
  }
}
