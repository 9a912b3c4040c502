export { type ErrorCode, VeerError } from "./errors.js";
export type * from "./host-types.js";
export type * from "./vectors.js";

// Functions
export * as boids from "./generated/boids.js";
export * from "./generated/functions.js";
export * from "./functions.js";
export * from "./random.js";
export type * from "./generated/public-types.js";

// Batch calls
export * from "./batch.js";

// Pathfinding
export * from "./routes.js";

// The world
export * from "./bullets.js";
export * from "./catalog.js";
export type { Entity, EntityLike } from "./entity.js";
export type { EventName, Warning, WorldEvent } from "./events.js";
export type { Figures } from "./figures.js";
export type * from "./generated/scene.js";
export * from "./recording.js";
export { Registry, type Steer, type SteeredAgent } from "./registry.js";
export * from "./replication.js";
export * from "./rollback.js";
export * from "./scene.js";
export { World } from "./world.js";
export type * from "./world-types.js";
