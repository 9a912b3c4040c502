import { mustBe } from "./errors.js";
import type { Engine } from "./runtime/engine.js";
import { Resource, type Tenant } from "./runtime/resource.js";
import { World } from "./world.js";

type Destroy = (engine: Engine, handle: bigint) => void;

/** @internal An object of the library that works on a world, and so lives in that world's engine. */
export class Companion {
  readonly world: World;
  private readonly resource: Resource;

  constructor(name: string, world: World, create: (engine: Engine, world: bigint) => bigint, destroy: Destroy) {
    if (!(world instanceof World)) throw mustBe("world", "a World", world);
    this.world = world;
    this.resource = new Resource(name, create(world.tenant.engine, world.tenant.handle), inside(world.tenant, destroy));
  }

  call<Rest extends unknown[], Result>(
    wrapper: (engine: Engine, handle: bigint, ...rest: Rest) => Result,
    ...rest: Rest
  ): Result {
    return wrapper(this.world.tenant.engine, this.resource.handle, ...rest);
  }

  dispose(): void {
    this.resource.dispose();
  }
}

/** There is nothing left to destroy once the world has gone. */
function inside(tenant: Tenant, destroy: Destroy): (handle: bigint) => void {
  const reference = new WeakRef(tenant);
  return (handle) => {
    const host = reference.deref();
    if (host?.isUsable) destroy(host.engine, handle);
  };
}
