/** A point or direction in the plane. */
export interface Vec2 {
  x: number;
  y: number;
}

/** A point or direction in space. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A result whose dimensions the types cannot tell. */
export interface AnyVec extends Vec2 {
  z?: number;
}

/** Anything with `x`, `y` and perhaps `z`, such as an engine's own vector, or a list of two or three numbers. */
export type VectorLike = Readonly<Vec2> | Readonly<Vec3> | ArrayLike<number>;

/** What a function gives back when its first vector is a `V`. */
export type VecOf<V extends VectorLike> = V extends Vec3 | readonly [number, number, number]
  ? Vec3
  : V extends Vec2 | readonly [number, number]
    ? Vec2
    : AnyVec;

/** A vector as a scene writes it. */
export type Triple = [x: number, y: number, z: number];

/** Text such as `"#ff8800"`, or levels of red, green and blue. */
export type ColorLike = string | ArrayLike<number> | { readonly r: number; readonly g: number; readonly b: number };
