// Draws each run of figures with one call. The library's rows are copied whole and used as attributes.

import {
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  Vector2,
  Vector3,
} from "three";
import type { Figures } from "veer-steering";
import fragmentShader from "./figure.frag?raw";
import vertexShader from "./figure.vert?raw";
import { wordOf, wordsPerFigure } from "./figures";
import { geometries, lookOf, type Look } from "./looks";

function makeUniforms() {
  return {
    up: { value: new Vector3(0, 1, 0) },
    blend: { value: 1 },
    seconds: { value: 0 },
    pixelsPerUnit: { value: 1 },
    swims: { value: 0 },
    spotlit: { value: -1 },
    haze: { value: new Vector3(14, 20, 33).divideScalar(255) },
    hazeDepths: { value: new Vector2() },
  };
}

function makeRows(capacity: number): InstancedInterleavedBuffer {
  const rows = new InstancedInterleavedBuffer(new Uint32Array(capacity * wordsPerFigure), wordsPerFigure);
  return rows.setUsage(DynamicDrawUsage);
}

class Batch extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  private rows = makeRows(0);
  private earlierRows = makeRows(0);

  constructor(look: Look, uniforms: ReturnType<typeof makeUniforms>) {
    const shape = geometries[look.geometry]();
    const geometry = new InstancedBufferGeometry().setIndex(shape.index);
    for (const name of ["position", "normal"]) geometry.setAttribute(name, shape.getAttribute(name));

    const flags = Object.fromEntries(look.flags.map((flag) => [flag, ""]));
    const defines = { ...flags, LEAST_PIXELS: look.leastPixels.toFixed(1) };
    const transparent = look.flags.includes("GLASS");
    super(geometry, new ShaderMaterial({ vertexShader, fragmentShader, uniforms, defines, transparent }));
    this.frustumCulled = false;
  }

  /** With `isNextTick`, what was shown until now is kept to blend from. */
  show(words: Uint32Array, isNextTick: boolean): void {
    const count = words.length / wordsPerFigure;
    if (count > this.rows.count) this.grow(count * 2);
    const keepsEarlier = isNextTick && this.visible;
    this.earlierRows.set(keepsEarlier ? this.rows.array.subarray(0, words.length) : words, 0);
    this.rows.set(words, 0);
    for (const rows of [this.rows, this.earlierRows]) {
      rows.clearUpdateRanges();
      rows.addUpdateRange(0, words.length);
      rows.needsUpdate = true;
    }
    this.geometry.instanceCount = count;
  }

  private grow(capacity: number): void {
    this.geometry.dispose();
    this.rows = makeRows(capacity);
    this.earlierRows = makeRows(capacity);
    const attributes = {
      identity: [this.rows, 2, wordOf.identity],
      centerBits: [this.rows, 3, wordOf.position],
      forwardBits: [this.rows, 3, wordOf.forward],
      rotationBits: [this.rows, 3, wordOf.rotation],
      sizeBits: [this.rows, 3, wordOf.size],
      colorBits: [this.rows, 1, wordOf.color],
      earlierIdentity: [this.earlierRows, 2, wordOf.identity],
      earlierCenterBits: [this.earlierRows, 3, wordOf.position],
    } as const;
    for (const [name, [rows, size, offset]] of Object.entries(attributes)) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(rows, size, offset));
    }
  }
}

export class Instances extends Group {
  readonly uniforms = makeUniforms();
  private readonly batches = new Map<string, Batch>();

  show(figures: Figures, isPlanar: boolean, isNextTick: boolean): void {
    const shown = new Set<Batch>();
    for (const run of figures.runs) {
      const look = lookOf(run, isPlanar);
      if (look === undefined) continue;
      const batch = this.batchFor(`${run.role} ${run.shape} ${look.geometry}`, look);
      const start = run.first * wordsPerFigure;
      batch.show(figures.words.subarray(start, start + run.count * wordsPerFigure), isNextTick);
      shown.add(batch);
    }
    for (const batch of this.batches.values()) batch.visible = shown.has(batch);
  }

  private batchFor(key: string, look: Look): Batch {
    const known = this.batches.get(key);
    if (known) return known;
    const batch = new Batch(look, this.uniforms);
    this.batches.set(key, batch);
    this.add(batch);
    return batch;
  }
}
