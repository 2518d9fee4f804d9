/** Saved moments in order of time, within a budget of memory. The oldest are dropped first. */
export class Timeline<Moment extends { readonly tick: number; readonly bytes: Uint8Array }> {
  readonly moments: Moment[] = [];
  #size = 0;

  constructor(private readonly budget: number) {}

  /** Forgets the moments from `tick` on, as play has taken another course. */
  cut(tick: number): void {
    while ((this.moments.at(-1)?.tick ?? -1) >= tick) this.#forget(this.moments.pop());
  }

  record(moment: Moment): void {
    this.cut(moment.tick);
    this.moments.push(moment);
    this.#size += moment.bytes.length;
    while (this.#size > this.budget && this.moments.length > 1) this.#forget(this.moments.shift());
  }

  /** The number of the latest moment that is not after `tick`, or else of the first. */
  indexAt(tick: number): number {
    const later = this.moments.findIndex((moment) => moment.tick > tick);
    return Math.max((later < 0 ? this.moments.length : later) - 1, 0);
  }

  #forget(moment: Moment | undefined): void {
    this.#size -= moment?.bytes.length ?? 0;
  }
}
