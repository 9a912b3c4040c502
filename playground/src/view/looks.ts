// What each run of figures looks like.

import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  SphereGeometry,
} from "three";
import type { FigureRun } from "./figures";

/** More agents than this are darts, whatever their shape: a dart has few triangles and shows its heading. */
const mostSolidAgents = 400;
const mostSolidMissiles = 2000;

export interface Look {
  geometry: keyof typeof geometries;
  /** For the shaders. */
  flags: string[];
  leastPixels: number;
}

/** A body that is mirrored left and right and above and below, from the triangles of one quarter. */
function mirrored(quarter: number[][][]): BufferGeometry {
  const corners = [1, -1].flatMap((up) =>
    [1, -1].flatMap((side) =>
      quarter.flatMap((triangle) =>
        (up === side ? triangle : triangle.toReversed()).flatMap(([x = 0, y = 0, z = 0]) => [
          x,
          y * up,
          z * side,
        ]),
      ),
    ),
  );
  const geometry = new BufferGeometry().setAttribute(
    "position",
    new BufferAttribute(new Float32Array(corners), 3),
  );
  geometry.computeVertexNormals();
  return geometry;
}

function dart(): BufferGeometry {
  const [nose, ridge, wing, notch] = [
    [0.7, 0, 0],
    [-0.2, 0.22, 0],
    [-0.5, 0, 0.45],
    [-0.25, 0, 0],
  ];
  return mirrored([
    [nose, ridge, wing],
    [ridge, notch, wing],
  ]);
}

function fish(): BufferGeometry {
  const [nose, back, flank] = [
    [1, 0, 0],
    [0.3, 0.36, 0],
    [0.3, 0, 0.28],
  ];
  const [waist, fin, fork] = [
    [-0.8, 0, 0],
    [-1.25, 0.36, 0],
    [-1.08, 0, 0.1],
  ];
  return mirrored([
    [nose, back, flank],
    [back, waist, flank],
    [waist, fin, fork],
  ]);
}

/** Each fills the unit cube, apart from those that point along x. */
export const geometries = {
  box: (): BufferGeometry => new BoxGeometry(),
  sphere: (): BufferGeometry => new SphereGeometry(0.5, 28, 16),
  cylinder: (): BufferGeometry => new CylinderGeometry(0.5, 0.5, 1, 48),
  // The vertex shader pulls its halves apart.
  capsule: (): BufferGeometry => new CapsuleGeometry(0.5, 0.001, 8, 28),
  bolt: (): BufferGeometry => new SphereGeometry(0.5, 8, 6).scale(2.2, 1, 1).translate(-0.6, 0, 0),
  dart,
  fish,
};

/** Undefined for what has no body, such as a spawner. */
export function lookOf({ role, shape, count }: FigureRun, isPlanar: boolean): Look | undefined {
  if (role === "missile") {
    const isHail = count > mostSolidMissiles;
    return {
      geometry: isHail ? "dart" : "bolt",
      flags: ["POINTS_AHEAD", "GLOWS"],
      leastPixels: isHail ? 3 : 5,
    };
  }
  const isDart = shape === "none" || count > mostSolidAgents || (shape === "sphere" && !isPlanar);
  if (role === "agent" && isDart) {
    return {
      geometry: isPlanar ? "dart" : "fish",
      flags: ["POINTS_AHEAD", "DART"],
      leastPixels: isPlanar ? 4.5 : 5.5,
    };
  }
  if (shape === "none") {
    return role === "ball" ? { geometry: "sphere", flags: [], leastPixels: 4 } : undefined;
  }

  const finish = { scenery: ["SCENERY"], goal: ["GLASS"], agent: ["CHEVRON"], ball: [] }[role];
  return { geometry: shape, flags: shape === "capsule" ? [...finish, "CAPSULE"] : finish, leastPixels: 2 };
}
