// A BulletML document, as the scene that `veer import` makes of it.

import { bulletmlScene } from "veer-steering";
import { SceneText } from "../scene/scene-text";

export function isBulletml(text: string): boolean {
  return /^\s*</.test(text) && text.includes("<bulletml");
}

/** The document never joins the page, and a DOMParser fetches nothing. Throws a RangeError with the cause. */
export function sceneOfBulletml(text: string): string {
  const xml = new DOMParser().parseFromString(text.trimStart(), "application/xml");
  const fault = xml.querySelector("parsererror > div") ?? xml.querySelector("parsererror");
  if (fault) throw new RangeError(fault.textContent.replace(/\s+/g, " ").slice(0, 300));
  const parts = Object.entries(bulletmlScene(xml.documentElement));
  return new SceneText("{}").with(parts.map(([key, value]) => [[key], value])).text;
}
