/** Keeps up with a pointer without a backlog: while one job runs, only the newest of those that follow is kept. */

const SHORTEST_MS = 35; // keeps a drag within the server's rate limit

export class Latest {
  /** @type {(() => Promise<unknown>) | undefined} */
  #next;
  #isRunning = false;

  /** @param {() => Promise<unknown>} job */
  async run(job) {
    this.#next = job;
    if (this.#isRunning) return;
    this.#isRunning = true;
    while (this.#next) {
      const next = this.#next;
      this.#next = undefined;
      await Promise.all([next(), new Promise((done) => setTimeout(done, SHORTEST_MS))]);
    }
    this.#isRunning = false;
  }

  drop() {
    this.#next = undefined;
  }
}
