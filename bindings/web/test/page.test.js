// Drives the built playground in Chromium, through what a user sees and touches.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { stealth } from "../build/modules/presets/stealth.js";
import { Camera } from "../build/modules/stage/camera.js";
import { visit } from "./browser.js";
import { commandEvents, goodScenes, web } from "./support.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const [THIEF, SENTRY, IN_CONE] = [
    [4.5, 4.5],
    [3.5, 14],
    [6.5, 14],
];

async function playground(t, options) {
    const page = await visit(t, join(web, "build/playground"), options);
    await page.locator(".steps", { hasText: /[1-9]/ }).waitFor();
    const box = await page.locator("canvas").boundingBox();
    const camera = Object.assign(new Camera(), { width: Math.round(box.width), height: Math.round(box.height) });
    camera.frame(stealth.frame);
    const place = (point) => camera.toScreen(...point).map((value, axis) => value + [box.x, box.y][axis]);
    const button = (name) => page.getByRole("button", { name, exact: true });
    return {
        page,
        place,
        button,
        scale: camera.scale,
        state: (text) => page.getByLabel("State").getByText(text).waitFor(),
        logged: (text) => page.getByRole("listitem").filter({ hasText: text }).first().waitFor(),
        async colorAt(point) {
            const read = (canvas, [x, y]) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
            await page.evaluate(() => new Promise(requestAnimationFrame));
            return page.locator("canvas").evaluate(read, camera.toScreen(...point));
        },
        tap: (point) => page.mouse.click(...place(point)),
        async drag(from, to) {
            await page.mouse.move(...place(from));
            await page.mouse.down();
            await page.mouse.move(...place(to), { steps: 3 });
            await page.mouse.up();
        },
        async type(label, text) {
            await page.getByLabel(label).fill(text);
            await page.keyboard.press("Enter");
        },
        async open(name, text) {
            const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Open").click()]);
            await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
            await page.locator(".hint, .problem").filter({ hasText: name }).waitFor();
        },
        async save() {
            const [download] = await Promise.all([page.waitForEvent("download"), button("Save").click()]);
            const path = await download.path();
            return { path, scene: JSON.parse(readFileSync(path, "utf8")) };
        },
    };
}

const assertNear = (actual, expected, within = 0.1) =>
    assert.ok(
        Math.hypot(actual[0] - expected[0], actual[1] - expected[1]) < within,
        `${actual} is not near ${expected}`,
    );

test("a thief dragged into a cone raises the alert, also once saved and reopened", async (t) => {
    const { page, button, drag, tap, state, logged, save, open, colorAt } = await playground(t);
    await state("Calm");
    await drag(THIEF, IN_CONE);
    await logged(/alert.*sentry's eyes/);
    await tap(SENTRY);
    await state("Alert");
    await page.getByText("Target: thief").waitFor();
    const [red, , blue] = await colorAt([9.5, 14.1]);
    assert.ok(red > blue, "the cone is red");

    const { path, scene } = await save();
    assertNear(scene.units[0].at, IN_CONE);
    assert.ok(commandEvents(path).some(({ event, sensor }) => event === "alert" && sensor === "sentry's eyes"));

    await button("Fast bullet").click();
    await open("saved.json", readFileSync(path));
    await state("Calm");
    await button("Play").click();
    await state("Alert");
    assert.deepEqual((await save()).scene, scene);
});

test("a drawn wall hides the thief until it is opened, and undo takes it away", async (t) => {
    const { button, drag, tap, logged, save } = await playground(t);
    await drag(THIEF, IN_CONE);
    await logged(/enter.*sentry's eyes/);
    await button("Pause").click();
    await button("Draw wall").click();
    await drag([5, 12], [5, 16]);
    await tap([2.5, 2.5]);
    await button("One step").click();
    await logged(/exit.*sentry's eyes.*hidden/);

    await button("Select").click();
    await tap([5, 13]);
    const { walls } = (await save()).scene;
    assert.deepEqual([walls[0].tiles[2].slice(0, 4), walls[2].enabled], ["#.#.", false]);
    assertNear(walls[2].points[1], [5, 16]);
    for (let i = 0; i < 3; i++) await button("Undo").click();
    assert.deepEqual((await save()).scene.walls, stealth.scene().walls);
});

test("the panel tunes a sensor, refuses a bad value, and copies code", async (t) => {
    const { page, button, type, save } = await playground(t, { permissions: ["clipboard-read", "clipboard-write"] });
    const sliders = {
        Range: 9,
        Aspect: 0.5,
        Angle: 120,
        Hole: 1,
        "Exit margin": 0.5,
        "Notice time": 2,
        "Forget time": 3,
    };
    for (const [name, value] of Object.entries(sliders)) await page.getByRole("slider", { name }).fill(`${value}`);
    await type("Hole value", "50");
    assert.match(await page.getByRole("alert").textContent(), /min_range|hole/);
    await type("Name of the sensor", "thief");
    assert.match(await page.getByRole("alert").textContent(), /used twice/);
    await type("Name of the sensor", "eye");

    assert.deepEqual((await save()).scene.units[1].sensors, [
        {
            name: "eye",
            detects: ["thief"],
            range: 9,
            aspect: 0.5,
            fov: 120,
            min_range: 1,
            exit_margin: 0.5,
            notice_time: 2,
            forget_time: 3,
        },
    ]);
    for (const [language, line] of [
        ["C", "def.shape.fov = 120;"],
        ["C#", "def.Shape.Aspect = 0.5f;"],
        ["TypeScript", "minRange: 1,"],
    ]) {
        await button(`Copy as ${language}`).click();
        await page.locator("pre", { hasText: line }).waitFor();
        assert.ok((await page.evaluate(() => navigator.clipboard.readText())).includes(line));
    }
});

for (const key of ["Enter", "Tab"]) {
    test(`after a rename that ends with ${key}, the panel still edits the scene`, async (t) => {
        const { page, type, tap, save } = await playground(t);
        for (const [kind, name, range] of [
            ["unit", "watchman", 7],
            ["sensor", "gaze", 5],
        ]) {
            await page.getByLabel(`Name of the ${kind}`).fill(name);
            await page.keyboard.press(key);
            await type("Range value", `${range}`);
            const unit = (await save()).scene.units[1];
            assert.deepEqual([{ unit, sensor: unit.sensors[0] }[kind].name, unit.sensors[0].range], [name, range]);
        }
        await tap([13.5, 9.5]);
        await type("Name of the wall", "gate");
        await tap(THIEF);
        assert.deepEqual(await page.locator(".inspector .name").evaluateAll((all) => all.map((box) => box.value)), [
            "thief",
        ]);
        assert.equal(await page.getByRole("alert").count(), 0);
    });
}

test("a value that is half typed goes with its panel", async (t) => {
    const { page, button, save } = await playground(t);
    const scene = {
        units: [
            { name: "a", at: [0, 0], sensors: [{ name: "b", range: 5 }] },
            { name: "far", at: [50, 0] },
        ],
    };
    await page.getByLabel("Range value").fill("99");
    const file = { name: "other.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(scene)) };
    await page.locator("[type=file]").setInputFiles(file);
    await page.locator(".hint", { hasText: file.name }).waitFor();
    await button("One step").click();
    await page.getByText("Nobody in sight").waitFor();
    assert.deepEqual((await save()).scene, scene);
    assert.equal(await page.getByRole("alert").count(), 0);
});

test("the keyboard alone steps, moves, turns, adds and removes", async (t) => {
    const { page, scale, save } = await playground(t);
    const press = async (keys) => {
        for (const key of keys.split(" ")) await page.keyboard.press(key);
    };
    await press("Space r . .");
    assert.equal(await page.locator(".steps").textContent(), "2");
    await press("p Shift+ArrowRight Shift+E n Delete w Enter t u Enter");
    const { units, walls } = (await save()).scene;
    assertNear(units[0].at, [THIEF[0] + 40 / scale, THIEF[1]]);
    assertNear(units[0].facing, [Math.sqrt(0.75), 0.5], 1e-6);
    assert.deepEqual(
        [units.map(({ name }) => name), walls[2].enabled],
        [["thief", "patrol", "camera", "unit 1"], false],
    );
});

test("on a phone, fingers drag, turn and pinch, and nothing overflows", async (t) => {
    const { page, place, scale, logged, save } = await playground(t, PHONE);
    const screen = await page.context().newCDPSession(page);
    const touch = async (...frames) => {
        for (const [i, points] of [...frames, []].entries()) {
            const touchPoints = points.map(place).map(([x, y], id) => ({ x, y, id }));
            const type = { 0: "touchStart", [frames.length]: "touchEnd" }[i] ?? "touchMove";
            await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
        }
    };
    await touch([THIEF], [[5, 9]], [IN_CONE]);
    await logged(/alert.*sentry's eyes/);
    await touch([[IN_CONE[0] + 51 / scale, 14]], [[9, 11]], [[6.5, 9]]);
    assertNear((await save()).scene.units[0].facing, [0, -1]);

    // Spreading two fingers about the thief doubles the zoom, so the same drag then moves it half as far.
    await touch([IN_CONE, [12.5, 14]], [IN_CONE, [18.5, 14]]);
    await touch([IN_CONE], [[6.5, 8]]);
    assertNear((await save()).scene.units[0].at, [6.5, 11], 0.3);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("a bad file changes nothing, and names stay text", async (t) => {
    const { page, button, open, save, logged } = await playground(t);
    await open("bad.json", '{"units": [{"name": "a", "at": [0, 0], "<b>raduis</b>": 1}]}');
    assert.match(
        await page.getByRole("alert").textContent(),
        /line 1, column 12: units\[0\]: unknown key "<b>raduis<\/b>"/,
    );
    assert.deepEqual((await save()).scene, JSON.parse(JSON.stringify(stealth.scene())));

    const name = '<img id="made" src="x"> 경비병';
    const units = [
        { name, at: [0, 0], layers: [name] },
        { name: "b", at: [1, 0], sensors: [{ name: `${name}!`, range: 5 }] },
    ];
    const scene = { $schema: "scene.schema.json", version: 1, about: name, units, expect: [] };
    await open("good.json", `\ufeff${JSON.stringify(scene)}`);
    await button("One step").click();
    await logged(name);
    assert.equal(await page.locator("#made, [role=alert]").count(), 0);
    assert.deepEqual((await save()).scene, scene);
});

test("every scene opens and plays", async (t) => {
    const { page } = await playground(t, { viewport: { width: 820, height: 500 } });
    for (const [name, path] of goodScenes) {
        await page.locator("[type=file]").setInputFiles(path);
        await page.locator(".hint", { hasText: name.split("/").at(-1) }).waitFor();
        await page.keyboard.type("...");
        await page.evaluate(() => new Promise(requestAnimationFrame));
        assert.equal(await page.locator(".steps").textContent(), "3");
    }
});

test("the other presets play", async (t) => {
    const { page, button, logged } = await playground(t);
    await button("Tower defence").click();
    await logged(/enter.*bow.*creep/);
    await button("Fast bullet").click();
    await logged(/exit.*swept range.*bullet 2.*left/);
    await button("Crowd of 50,000").click();
    await page.locator(".stat", { hasText: "50,000 units" }).waitFor();
    await page.locator(".steps", { hasText: /\d\d/ }).waitFor();
    assert.ok(Number(await page.locator(".time").textContent()) > 0);
});
