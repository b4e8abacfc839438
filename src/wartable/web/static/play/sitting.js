/** Puts the page together, and keeps it in step with the game. */

import { byId, numberAt } from "wartable/common/dom.js";
import { Board } from "wartable/play/board.js";
import { connectControls, showControls } from "wartable/play/controls.js";
import { Desk } from "wartable/play/desk.js";
import { Dock } from "wartable/play/dock.js";
import { announce, showOutcome, showWaiting } from "wartable/play/intervals.js";
import { Options } from "wartable/play/options.js";
import { showProposal } from "wartable/play/proposals.js";
import { showStandings } from "wartable/play/standings.js";
import { Theatre } from "wartable/play/theatre.js";
import { Umpire } from "wartable/play/umpire.js";
import { UnitCard } from "wartable/play/unit-card.js";
import { connectPanes } from "wartable/story/panes.js";

/** @import { Seat } from "wartable/play/seat.js" */
/** @import { Page, Situation } from "wartable/play/types.js" */

export class Sitting {
  /** @type {Page} */
  #page;
  #desk;
  #theatre;
  #options;
  #umpire;

  /** @param {Seat} seat */
  constructor(seat) {
    const { table, cards } = seat.welcome;
    const board = new Board(byId("tabletop"), table, cards, seat.situation.picture);
    const page = (this.#page = { cards, seat, board, dock: new Dock(cards), unitCard: new UnitCard(cards, seat, board) });
    this.#desk = new Desk(page, () => this.#rest());
    this.#theatre = new Theatre(board.tabletop, seat.situation, {
      onMoment: (moment) => {
        announce(page, moment, () => this.#theatre.skip());
        showStandings(page, moment.picture);
        showControls(page, false);
      },
      onRest: () => this.#rest(),
    });
    this.#options = new Options(page);
    this.#umpire = new Umpire(page);

    board.onInspect = (unit) => page.unitCard.show(unit);
    board.onIdleClick = ({ unit }) => (this.#theatre.isPlaying && unit === undefined ? this.#theatre.hurry() : page.unitCard.show(unit));
    for (const part of ["tabletop", "dock"]) byId(part).addEventListener("pointerdown", () => this.#theatre.clear(), { capture: true });
    byId("forces").addEventListener("click", (event) => page.unitCard.show(numberAt(event, "unit")));
    connectPanes(board.tabletop);
    connectControls(page, this.#desk, this.#theatre);
  }

  /** @param {Situation} situation */
  take(situation) {
    const { seat, board } = this.#page;
    seat.situation = situation;
    board.picture = situation.picture;
    this.#desk.catchUp();
    this.#theatre.take(situation);
    this.#options.show();
    this.#umpire.show();
    showProposal(this.#page);
  }

  /** The table shows the present. */
  #rest() {
    const page = this.#page;
    const { question, outcome, picture, revision } = page.seat.situation;
    const isAsking = question !== null && !this.#desk.isAwaiting;
    showStandings(page, picture);
    showControls(page, isAsking);
    page.unitCard.refresh();
    document.body.dataset.revision = String(revision);
    if (outcome) showOutcome(page, outcome);
    else if (isAsking) this.#desk.put(question);
    else if (!question) showWaiting(page);
  }
}
