// Questions about a scene's steps.
import schema from "../../../../schema/scene.schema.json";
import type { Command, Point, Scene, SceneUnit } from "./format.js";

/** The keys of commands that name what they act on. */
export const VERBS = Object.keys(schema.definitions.command.dependencies).filter((verb) => verb !== "add");

export const commands = (scene: Scene): Command[] => scene.steps?.flat() ?? [];

export function subjectOf(command: Command): string {
    if ("add" in command) return command.add.name;
    return Reflect.get(command, VERBS.find((verb) => verb in command) as string);
}

/** Where some steps take each unit, by name: one line for each stretch between jumps. */
export function routesOf(steps: readonly Command[][], units: readonly SceneUnit[]): Map<string, Point[][]> {
    const routes = new Map(units.map((unit) => [unit.name, [[unit.at]]]));
    for (const step of steps) {
        for (const command of step) {
            if ("move" in command) routes.get(command.move)?.at(-1)?.push(command.to);
            else if ("teleport" in command) routes.get(command.teleport)?.push([command.to]);
            else if ("enable" in command && command.at) routes.get(command.enable)?.push([command.at]);
        }
    }
    return routes;
}
