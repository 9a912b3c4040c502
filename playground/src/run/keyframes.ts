const mostBytes = 64 * 2 ** 20;
const mostFrames = 512;
const firstSpacing = 8;

export interface Keyframe {
  tick: number;
  snapshot: Uint8Array;
}

/** Snapshots at even spacing from tick 0. When they outgrow their memory, the spacing doubles. */
export class Keyframes {
  private later: Keyframe[] = [];
  private spacing = firstSpacing;

  constructor(private readonly start: Uint8Array) {}

  /** Takes a snapshot if one is due at this tick. */
  offer(tick: number, snapshot: () => Uint8Array): void {
    if (tick % this.spacing !== 0 || tick <= (this.later.at(-1)?.tick ?? 0)) return;
    this.later.push({ tick, snapshot: snapshot() });
    while (this.later.length > mostFrames || this.bytes() > mostBytes) {
      this.spacing *= 2;
      this.later = this.later.filter((frame) => frame.tick % this.spacing === 0);
    }
  }

  atOrBefore(tick: number): Keyframe {
    return this.later.findLast((frame) => frame.tick <= tick) ?? { tick: 0, snapshot: this.start };
  }

  forgetAfter(tick: number): void {
    this.later = this.later.filter((frame) => frame.tick <= tick);
  }

  private bytes(): number {
    return this.later.reduce((sum, frame) => sum + frame.snapshot.buffer.byteLength, 0);
  }
}
