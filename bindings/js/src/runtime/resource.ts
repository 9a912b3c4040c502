import { VeerError } from "../errors.js";
import type { Engine } from "./engine.js";

type Destroy = (handle: bigint) => void;

let forgotten: FinalizationRegistry<() => void> | undefined;

/** An object of the library. It is destroyed by dispose(), or else some time after the host has let go of it. */
export class Resource {
  private readonly name: string;
  private live: { handle: bigint; destroy: Destroy } | undefined;

  /** `destroy` must not refer to the owner, or that is never collected. */
  constructor(name: string, handle: bigint, destroy: Destroy) {
    this.name = name;
    this.live = { handle, destroy };
    forgotten ??= new FinalizationRegistry((cleanUp) => {
      cleanUp();
    });
    forgotten.register(this, destroy.bind(undefined, handle), this);
  }

  get handle(): bigint {
    if (this.live === undefined) throw disposed(this.name);
    return this.live.handle;
  }

  dispose(): void {
    this.live?.destroy(this.live.handle);
    this.live = undefined;
    forgotten?.unregister(this);
  }
}

function disposed(name: string): VeerError {
  return new VeerError("notFound", `${name}: has been disposed`);
}

/** An object of the library with an engine to itself, which needs no destroying: the collector frees the engine. */
export class Tenant {
  /** While a game's function runs, that of the world which it is lent. */
  handle: bigint;
  private readonly name: string;
  private own: Engine | undefined;

  constructor(name: string, engine: Engine, handle: bigint) {
    this.name = name;
    this.own = engine;
    this.handle = handle;
  }

  get isUsable(): boolean {
    return this.own?.interrupted === false;
  }

  get engine(): Engine {
    if (this.own === undefined) throw disposed(this.name);
    if (!this.own.interrupted) return this.own;
    throw new VeerError("outOfMemory", `${this.name}: ran out of memory in an earlier call, and can only be disposed`);
  }

  dispose(): void {
    if (this.own?.isBusy) throw new VeerError("busy", `${this.name}: cannot be disposed from inside its own call`);
    this.own = undefined;
  }
}
