// A shape for each kind of actor, posed from the values that follow its place in a sample.
import { Group, IcosahedronGeometry, InstancedMesh, Matrix4, MeshLambertMaterial, type Object3D } from "three";
import type { Actor } from "../data";
import { bodyShape } from "../dungeon/markers";
import { solid } from "../geometry";
import { colours, ownerColour } from "../palette";

export interface Figure {
  object: Object3D;
  colour: string;
  /** Returns its caption, which is empty if it needs none. */
  pose(values: number[]): string;
}

const mostDrawnSoldiers = 64;
const fileM = 0.6;

function party(actor: Actor): Figure {
  const object = solid(bodyShape(), colours.party, 0.35);
  const pose = ([heightM = actor.height_m]: number[]) => {
    object.scale.set(actor.width_m, heightM, actor.width_m);
    return actor.label;
  };
  return { object, colour: colours.party, pose };
}

function monster(actor: Actor): Figure {
  const object = solid(bodyShape(), colours.ambush);
  object.scale.set(actor.width_m, actor.height_m, actor.width_m);
  return { object, colour: colours.ambush, pose: () => actor.label };
}

function boulder(actor: Actor): Figure {
  const object = solid(new IcosahedronGeometry(actor.width_m / 2, 1), colours.boulder);
  object.material.flatShading = true;
  const pose = (quaternion: number[]) => {
    object.quaternion.fromArray(quaternion).normalize();
    return "";
  };
  return { object, colour: colours.boulder, pose };
}

/** The simulator has a troop as one point, so its ranks are only for show. */
function troop(actor: Actor): Figure {
  const full = actor.soldiers ?? 1;
  const drawn = Math.min(full, mostDrawnSoldiers);
  const files = Math.ceil(Math.sqrt(drawn));
  const colour = ownerColour(actor.owner);
  const material = new MeshLambertMaterial({ color: colour, emissive: "#ffffff" });
  const ranks = new InstancedMesh(bodyShape().scale(0.5, actor.height_m, 0.5), material, drawn);
  ranks.frustumCulled = false;
  const pose = ([facingX = 1, facingZ = 0, soldiers = full, healthPercent = 100, down = 0]: number[]) => {
    const standing = Math.ceil(soldiers);
    ranks.rotation.y = Math.atan2(facingX, facingZ);
    ranks.count = Math.ceil((drawn * standing) / full);
    material.emissiveIntensity = down * 0.45;
    for (let index = 0; index < drawn; index++) {
      const [across, back] = [(index % files) - (files - 1) / 2, Math.floor(index / files) - (files - 1) / 2];
      ranks.setMatrixAt(index, new Matrix4().makeRotationX(down * 1.2).setPosition(across * fileM, 0, -back * fileM));
    }
    ranks.instanceMatrix.needsUpdate = true;
    if (standing === 0) return `${actor.label}: destroyed`;
    return healthPercent < 100
      ? `${actor.label}: ${standing} of ${full}, ${Math.round(healthPercent)}% health`
      : actor.label;
  };
  return { object: new Group().add(ranks), colour, pose };
}

export function figureOf(actor: Actor): Figure {
  return { party, monster, boulder, troop }[actor.kind](actor);
}
