import type { World } from "veer-steering";
import type { FieldAddress } from "./commands";
import { hasComponent, readField } from "./fields";
import { stemOf, type SceneText } from "./scene-text";

const mostCandidates = 100;

/** A world's entities, missiles apart, by the stems of their ids. Taking it reads every id. */
export class Census {
  readonly groups = new Map<string, string[]>();

  constructor(private readonly world: World) {
    const missiles = new Set(world.entities({ component: "Missile" }));
    for (const entity of world.entities()) {
      if (missiles.has(entity)) continue;
      const id = world.id(entity);
      const stem = stemOf(id) || id;
      const members = this.groups.get(stem) ?? [];
      this.groups.set(stem, members);
      members.push(id);
    }
  }

  /** The entity and its fellows. */
  fellowsOf(id: string): readonly string[] {
    return this.groups.get(stemOf(id) || id) ?? [id];
  }

  /** The entity that is likeliest to be worth tuning: one of the largest group that moves by itself. */
  protagonist(): string | undefined {
    let best: { id: string; rank: number } | undefined;
    for (const members of [...this.groups.values()].slice(0, mostCandidates)) {
      const id = members.find((member) => this.world.find(member));
      if (id === undefined) continue;
      const names = this.world.components(id);
      const steers = names.includes("Agent") || names.includes("AIGoalSeek");
      const rank = steers ? members.length * 100 + names.length : 0;
      if (best === undefined || rank > best.rank) best = { id, rank };
    }
    return best?.id;
  }

  /** The address with the entity's group, unless the members each have a value of their own. */
  shared(scene: SceneText, address: FieldAddress): FieldAddress {
    const group = scene.groupOf(address.entityId);
    if (group === undefined) return address;
    const fellows = this.fellowsOf(address.entityId);
    const samples = [address.entityId, fellows[0], fellows.at(-1)].flatMap((entityId) => {
      const hasIt = entityId !== undefined && hasComponent(this.world, entityId, address.component);
      return hasIt ? [JSON.stringify(readField(this.world, { ...address, entityId }))] : [];
    });
    return new Set(samples).size === 1 ? { ...address, group } : address;
  }
}
