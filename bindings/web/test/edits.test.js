import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as edits from "../build/modules/scene/edits.js";
import { readScene, writeScene } from "../build/modules/scene/file.js";
import { Player } from "../build/modules/scene/player.js";
import { commandEvents, goodScenes, pageEvents, seeded, write } from "./support.js";

const load = (path) => readScene(new Blob([readFileSync(path)]));
// The edits below need a unit to work on, and a layer to spare.
const scenes = goodScenes.filter(([name]) => !/(empty|all-layers)\.json/.test(name));
const order = (events) => events.map(({ time: _, ...event }) => event);

test("any scene stays playable through any edits, made at any step", async () => {
    const random = seeded(2);
    for (const [name, path] of scenes) {
        const player = new Player(await load(path));
        for (let round = 0; round < 12; round++) {
            const { units, walls } = player.live;
            const fresh = edits.addUnit(player, [round, 0]);
            const bodies = [...units, ...[...walls].filter((wall) => !wall.tiles)];
            const things = [...units, ...walls, ...[...units].flatMap((unit) => unit.sensors)];
            [
                () => edits.shift(player, bodies[random(bodies.length)], [1.5, -2]),
                () => edits.turn(player, bodies[random(bodies.length)], 1),
                () => edits.toggle(player, things[random(things.length)]),
                () => edits.remove(player, things[random(things.length)]),
                () => edits.addSensor(player, [...units][random(units.size)], 5),
                () => edits.addWall(player, [fresh.def.at, [5, 5]]),
                () => player.step(),
            ][random(7)]();
        }
        const saved = writeScene(player.scene);
        assert.deepEqual(order(commandEvents(write("edited.json", saved))), order(pageEvents(JSON.parse(saved))), name);
        player.dispose();
    }
});

test("renaming changes every mention and nothing else", async () => {
    for (const [, path] of scenes) {
        const scene = await load(path);
        const { name } = scene.units[0];
        const renamed = await readScene(new Blob([writeScene(edits.renamed(scene, name, "new name"))]));
        assert.equal(renamed.units[0].name, "new name");
        assert.deepEqual(edits.renamed(renamed, "new name", name), scene);
    }
});

test("a unit's route moves and turns with it", () => {
    const steps = [
        [{ move: "a", to: [0.1, 0] }],
        [
            { face: "a", direction: [0, 2] },
            { move: "b", to: [1, 1] },
        ],
    ];
    const player = new Player({ units: ["a", "b"].map((name) => ({ name, at: [0, 0] })), steps });
    player.step();
    edits.shift(player, player.live.get("a"), [0.2, 1]);
    edits.turn(player, player.live.get("a"), Math.PI / 2);
    assert.deepEqual(JSON.parse(writeScene(player.scene)), {
        units: [
            { name: "a", at: [0.2, 1], facing: [0, 1] },
            { name: "b", at: [0, 0] },
        ],
        steps: [
            [{ move: "a", to: [0.3, 1] }],
            [
                { face: "a", direction: [-2, 0] },
                { move: "b", to: [1, 1] },
            ],
        ],
    });
    player.dispose();
});

test("a refused edit leaves the scene alone, and a flipped tile pads its short row", () => {
    const scene = {
        units: [{ name: "a", at: [0, 0], sensors: [{ name: "s", range: 1 }] }],
        walls: [{ name: "w", tiles: ["###", ""] }],
    };
    const player = new Player(structuredClone(scene));
    assert.throws(() => edits.set(player, player.live.get("s"), { min_range: 2 }), { code: "min_range" });
    assert.deepEqual(player.scene, scene);
    edits.flipTile(player, player.live.get("w"), [2, 1]);
    assert.deepEqual(player.scene.walls[0].tiles, ["###", "..#"]);
    player.dispose();
});

test("a hole that a later command would push past the range is refused", () => {
    const units = [{ name: "a", at: [0, 0], sensors: [{ name: "s", range: 10 }] }];
    const player = new Player({ units, steps: [[{ set: "s", range: 2 }]] });
    assert.throws(() => edits.set(player, player.live.get("s"), { min_range: 5 }), { code: "min_range" });
    player.dispose();
});
