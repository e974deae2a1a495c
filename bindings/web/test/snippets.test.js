// Copied code makes the sensor that it was copied from.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Player } from "../build/modules/scene/player.js";
import { snippet } from "../build/modules/snippets.js";
import { root, run, scratch, write } from "./support.js";

const awkward = 'a "name" */ \n oops \u2028 oops \\';
const sensor = {
    ...{ name: awkward, range: 12.5, aspect: 0.5, fov: 80, min_range: 1e-7, max_sweep: 30, exit_margin: 2 },
    ...{ notice_time: 0.25, forget_time: 1e21, detects: ["enemy", awkward], blocked_by: [], ignores: "pet" },
    ...{ choice: "held_longest", keep_target: true, enabled: false },
};
const { live } = new Player({
    units: [
        { name: "guard", at: [0, 0], sensors: [sensor] },
        { name: "pet", at: [0, 0] },
    ],
});
const code = (language) => snippet(language, sensor, live);

test("TypeScript", () => {
    const { world } = live;
    const copy = new Function("world", "unit", "ignored", `${code("TypeScript")}\nreturn sensor;`)(
        world,
        live.get("guard").handle,
        live.get("pet").handle,
    );
    assert.deepEqual(world.sensors.get(copy), { ...world.sensors.get(live.get(awkward).handle), userData: 0 });
    assert.equal(world.sensors.state(copy).enabled, false);
});

test("C", () => {
    const source = `#include <espy/espy.h>
#include <stdio.h>
int main(void) {
    espy_world *world;
    espy_unit unit, ignored;
    espy_world_create(NULL, &world);
    espy_unit_add(world, (espy_vec2){0, 0}, NULL, &unit);
    espy_unit_add(world, (espy_vec2){0, 0}, NULL, &ignored);
    ${code("C")}
    espy_sensor_def d;
    if (status || espy_sensor_get(world, sensor, &d)) return 1;
    printf("%g %g %g %g %g %g %g %g %u %u %d %d %d", d.shape.range, d.shape.aspect, d.shape.fov, d.shape.min_range,
           d.max_sweep, d.exit_margin, d.notice_time, d.forget_time, d.detects, d.blocked_by,
           d.ignores.index == ignored.index, d.choice == ESPY_HELD_LONGEST, d.keep_target);
}`;
    const library = join(dirname(process.env.ESPY), "libespy.a");
    run("cc", [
        "-Wall",
        "-Wconversion",
        "-Werror",
        `-I${root}/include`,
        write("copy.c", source),
        library,
        "-lm",
        "-o",
        "copy",
    ]);
    assert.equal(run(join(scratch, "copy"), []), "12.5 0.5 80 1e-07 30 2 0.25 1e+21 6 0 1 1 1");
});

test("C# is the file that the .NET tests compile", () => {
    const file = readFileSync(new URL("CopiedSensor.cs", import.meta.url), "utf8");
    assert.ok(file.replace(/^ +/gm, "").includes(code("C#")), code("C#"));
});
