// A world's casts and queries: their vectors go into its space, and their entities come back as handles.

import type * as types from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import * as callbacks from "./runtime/callbacks.js";
import * as checks from "./runtime/checks.js";
import type { WorldCore } from "./world-core.js";
import type { Found, HostCast, WorldHit } from "./world-types.js";

/** @internal */
export function cast(core: WorldCore, request: types.Cast): WorldHit | null {
  const { origin, direction } = checks.takeRecord(request, "cast");
  const ray = { origin: core.toSpace(origin, "cast.origin"), direction: core.toSpace(direction, "cast.direction") };
  const found = core.call(calls.worldCast, { ...request, ...ray });
  return found && { ...found.hit, collider: core.handles.orNull(found.collider) };
}

/** @internal */
export function setHostCast(core: WorldCore, hostCast: HostCast | null): void {
  if (checks.isGiven(hostCast)) checks.takeFunction(hostCast, "cast");
  core.call(
    callbacks.setHostCast,
    hostCast &&
      ((request, caster) => {
        const hit = hostCast(request, core.handles.orNull(caster));
        return hit && { distance: hit.distance, normal: core.toSpace(hit.normal, "hit.normal") };
      }),
  );
}

function takeQuery(core: WorldCore, request: unknown): types.Query {
  const given = { ...checks.takeRecord(request, "query") };
  for (const key of ["center", "direction", "min", "max", "to"]) {
    if (checks.isGiven(given[key])) given[key] = core.toSpace(given[key], `query.${key}`);
  }
  if (checks.isGiven(given.ignored)) given.ignored = core.resolve(given.ignored, "query.ignored");
  return given;
}

/** @internal */
export function query(core: WorldCore, request: unknown): Found[] {
  const found = core.call(calls.worldQuery, takeQuery(core, request));
  return found.map(({ entity, distance }) => ({ entity: core.handles.of(entity), distance }));
}

/** @internal */
export function destroyAll(core: WorldCore, request: unknown): number {
  return core.call(calls.worldDestroyAll, takeQuery(core, request));
}
