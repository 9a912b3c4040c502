import assert from "node:assert/strict";

export function near(actual, expected, tolerance = 1e-9) {
  if (typeof expected === "number") {
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
    return;
  }
  assert.deepEqual(Object.keys(actual), Object.keys(expected));
  for (const axis of Object.keys(expected)) near(actual[axis], expected[axis], tolerance);
}

/** The call throws a RangeError whose message matches. */
export function refuses(call, message) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof RangeError, `${error.stack} is no RangeError`);
    assert.match(error.message, message);
    return true;
  });
}

/** A small seeded generator, whose whole state is `seed`. */
export class Generator {
  constructor(seed) {
    this.seed = seed;
  }

  next() {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed / 2147483647;
  }

  floats(count, low, high) {
    return Float32Array.from({ length: count }, () => low + (high - low) * this.next());
  }
}

export function agentAt(x, y, more = {}) {
  return { id: 1, position: { x, y }, velocity: { x: 0, y: 0 }, maxSpeed: 10, maxAcceleration: 40, ...more };
}

/** Freezes all the way down, so that a write to an argument throws. */
export function frozen(value) {
  for (const member of Object.values(value)) {
    if (typeof member === "object" && member !== null) frozen(member);
  }
  return Object.freeze(value);
}
