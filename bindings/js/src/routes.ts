// Pathfinding without a world.

import { packed } from "./generated/routes-wasm.js";
import type { Route, RouteMapOptions, RouteOptions, RouteOutline } from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import { engineMaker } from "./runtime/engine.js";
import { Tenant } from "./runtime/resource.js";
import type { Vec2, VectorLike } from "./vectors.js";

const newRouteEngine = /* @__PURE__ */ engineMaker(packed);

/**
 * Finds any-angle routes for any radius, round tiles and outlines that may change. Every answer depends on what
 * the map holds now, to the bit, and not on the edits that led there.
 */
export class RouteMap {
  readonly #tenant: Tenant;

  /** Without options it is an open plane. */
  constructor(options?: RouteMapOptions) {
    const engine = newRouteEngine();
    this.#tenant = new Tenant("map", engine, calls.routeMapCreate(engine, options));
  }

  /** Replaces a block that is `columns` wide. Its lowest corner is `column` and `row` cells from the origin. */
  setTiles(column: number, row: number, columns: number, tiles: Uint8Array): void {
    calls.routeMapSetTiles(this.#tenant.engine, this.#tenant.handle, column, row, columns, tiles);
  }

  /** Adds the outline, or replaces the one with its id. Outlines may overlap each other and the tiles. */
  setOutline(outline: RouteOutline): void {
    calls.routeMapSetOutline(this.#tenant.engine, this.#tenant.handle, outline);
  }

  /** Throws if there is none with that id. */
  removeOutline(id: number): void {
    calls.routeMapRemoveOutline(this.#tenant.engine, this.#tenant.handle, id);
  }

  /** Makes these the only outlines. Only what differs is rebuilt. */
  setOutlines(outlines: readonly RouteOutline[]): void {
    calls.routeMapSetOutlines(this.#tenant.engine, this.#tenant.handle, outlines);
  }

  /** A short route. A start without room first moves to the nearest place that has it. */
  find(from: VectorLike, to: VectorLike, options?: RouteOptions): Route {
    return calls.routeMapFind(this.#tenant.engine, this.#tenant.handle, from, to, options);
  }

  /** A route for each of `starts`, from one search. `maxWork` limits the sum of their `work`. */
  findAll(starts: readonly VectorLike[], to: VectorLike, options?: RouteOptions): Route[] {
    return calls.routeMapFindAll(this.#tenant.engine, this.#tenant.handle, starts, to, options);
  }

  /** Whether a disc at `point` overlaps nothing solid. It may touch. */
  isFree(point: VectorLike, radius: number): boolean {
    return calls.routeMapIsFree(this.#tenant.engine, this.#tenant.handle, point, radius);
  }

  /** Whether a disc can go straight from `from` to `to`. Nothing passes between solids that touch. */
  lineOfSight(from: VectorLike, to: VectorLike, radius: number): boolean {
    return calls.routeMapLineOfSight(this.#tenant.engine, this.#tenant.handle, from, to, radius);
  }

  /** Whether a route would reach `to`. It does not search the map. */
  isReachable(from: VectorLike, to: VectorLike, radius: number): boolean {
    return calls.routeMapIsReachable(this.#tenant.engine, this.#tenant.handle, from, to, radius);
  }

  /** The nearest place where the disc is free. Throws if there is none. */
  nearestFree(point: VectorLike, radius: number): Vec2 {
    return calls.routeMapNearestFree(this.#tenant.engine, this.#tenant.handle, point, radius);
  }

  /** Where a route from `from` to `to` would end. */
  nearestReachable(from: VectorLike, to: VectorLike, radius: number): Vec2 {
    return calls.routeMapNearestReachable(this.#tenant.engine, this.#tenant.handle, from, to, radius);
  }

  /** The bytes that the map holds, without the working memory of searches. */
  memoryUsed(): number {
    return calls.routeMapMemoryUsed(this.#tenant.engine, this.#tenant.handle);
  }

  /** Lets go of the map's memory. Any other call then throws. */
  dispose(): void {
    this.#tenant.dispose();
  }
}
