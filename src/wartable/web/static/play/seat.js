/** A place at the game: what it has been told, and what it can ask for. */

import { clearToast, drawFault, toast } from "wartable/play/toasts.js";

/** @import { Welcome } from "wartable/common/protocol.js" */
/** @import { Query, Replies } from "wartable/play/asking.js" */
/** @import { Link } from "wartable/play/link.js" */
/** @import { Request, Situation } from "wartable/play/types.js" */

export class Seat {
  #link;
  /** @type {Promise<unknown>} Queries go one at a time. */
  #asking = Promise.resolve();

  /**
   * @param {Link} link
   * @param {Welcome} welcome
   * @param {Situation} situation
   */
  constructor(link, welcome, situation) {
    this.#link = link;
    this.welcome = welcome;
    this.situation = situation;
  }

  /** The person for whom this seat speaks now; null for a spectator. */
  get speaker() {
    return this.situation.speaker;
  }

  /** Their side. */
  get player() {
    return this.situation.player;
  }

  /**
   * Whether a request was carried out. If not, the player is told why.
   * @type {(request: Request, revision?: number) => Promise<boolean>}
   */
  async request(request, revision = this.situation.revision) {
    clearToast();
    const receipt = await this.#link.send(request, revision);
    if (receipt.update !== "Refused") return true;
    if (receipt.cause !== "stale") toast(receipt.faults.length ? drawFault(receipt.faults[0]) : receipt.reason);
    return false;
  }

  /**
   * The reply to a query; none if the game has moved on from that revision.
   * @template {Query} Asked
   * @param {Asked} query
   * @returns {Promise<Replies[Asked["query"]] | undefined>}
   */
  async ask(query, revision = this.situation.revision) {
    const isCurrent = () => revision === this.situation.revision;
    const sent = this.#asking.then(() => (isCurrent() ? this.#link.send({ command: "Ask", query }, revision) : undefined));
    this.#asking = sent;
    const receipt = await sent;
    if (receipt?.update === "Refused" && receipt.cause !== "stale") toast(receipt.reason);
    if (receipt?.update !== "Replied" || !isCurrent()) return undefined;
    return /** @type {Replies[Asked["query"]]} */ (receipt.reply);
  }
}
