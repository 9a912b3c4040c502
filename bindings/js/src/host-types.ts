// The forms in which a host gives ids, data and callbacks.

import type { FullCast, Hit } from "./generated/types.js";
import type { Vec2 } from "./vectors.js";

/** Tells an agent from the others: a whole number, a bigint or any string. `1` and `"1"` differ. */
export type Id = number | bigint | string;

/** Plain data, as in JSON. */
export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

/** Bytes in any of the forms in which a socket or a file gives them. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** What `avoidCrowd` carries from one call to the next: whole numbers, to be kept and saved as they are. */
export type CrowdMemory = readonly number[];

/** Returns a uniform number from 0 to 1. */
export type RandomSource = () => number;

/** The host's cast. Returns the nearest hit, or null if the way is clear. */
export type ObstacleQuery<V = Vec2> = (cast: Readonly<FullCast<V>>) => Hit | null | undefined;
