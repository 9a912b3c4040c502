// A grid map of the Moving AI benchmarks, as the scene that `veer import` makes of it.

import { SceneText } from "../scene/scene-text";

export function isMovingAiMap(text: string): boolean {
  return /^type[ \t]/.test(text);
}

function fault(line: number, cause: string): RangeError {
  return new RangeError(`line ${line}: ${cause}`);
}

function tilesOf(row: string, line: number, width: number): string {
  const wrong = /[^.GS@OTW]/u.exec(row);
  if (wrong) throw fault(line, `"${wrong[0]}" is no terrain; expected one of . G S @ O T W`);
  if (row.length !== width) throw fault(line, `the width is ${width}, but this row has ${row.length} cells`);
  return row.replace(/[GS]/g, ".").replace(/[@OTW]/g, "#");
}

/** `text` has line feeds. Throws a RangeError with the line. */
export function sceneOfMap(text: string): string {
  const lines = text
    .trimEnd()
    .split("\n")
    .map((line) => line.trimEnd());
  if (!isMovingAiMap(text)) throw fault(1, 'a Moving AI map begins with "type octile"');
  const [height, width] = ["height", "width"].map((name) => {
    const size = new RegExp(`^[ \\t]*${name}[ \\t]+(\\d+)$`, "m").exec(lines.slice(1, 3).join("\n"));
    if (size === null) throw fault(2, `expected "${name}" and a number here or on the next line`);
    return Number(size[1]);
  }) as [number, number];
  if (lines[3] !== "map") throw fault(4, 'expected "map"');

  const map = lines.slice(4).map((row, at) => tilesOf(row, at + 5, width));
  if (map.length !== height) {
    throw fault(lines.length, `the height is ${height}, but there are ${map.length} rows`);
  }
  // Beyond a TileMap all is open, and beyond such a map nothing is.
  const points = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
    [0, 0],
  ];
  const components = { TileMap: { cellSize: 1, map }, Wall: { points } };
  const scene = new SceneText('{\n  "version": 1,\n  "settings": { "space": "xz" }\n}\n');
  return scene.with([[["entities", "Map"], { components }]]).text;
}
