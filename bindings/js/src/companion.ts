import type { Engine } from "./runtime/engine.js";
import { Resource, type Tenant } from "./runtime/resource.js";
import type { World } from "./world.js";
import { coreOf } from "./world-core.js";

type Destroy = (engine: Engine, handle: bigint) => void;

/** @internal An object of the library that works on a world, and so lives in that world's engine. */
export class Companion {
  readonly tenant: Tenant;
  private readonly resource: Resource;

  constructor(name: string, world: World, create: (engine: Engine, world: bigint) => bigint, destroy: Destroy) {
    const { tenant } = coreOf(world, "world");
    this.tenant = tenant;
    this.resource = new Resource(name, create(tenant.engine, tenant.handle), inside(tenant, destroy));
  }

  call<Rest extends unknown[], Result>(
    wrapper: (engine: Engine, handle: bigint, ...rest: Rest) => Result,
    ...rest: Rest
  ): Result {
    return wrapper(this.tenant.engine, this.resource.handle, ...rest);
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
