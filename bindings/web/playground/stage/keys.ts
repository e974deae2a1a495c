// The keyboard. Everything that a pointer does on the canvas has a key.
import * as edits from "../scene/edits.js";
import type { Point } from "../scene/format.js";
import type { Session } from "../session.js";
import type { Camera } from "./camera.js";
import { addUnitAt, addWallThrough } from "./pointers.js";

export const SHORTCUTS = [
    ["Space", "Play or pause"],
    [".", "One step"],
    ["R", "Restart"],
    ["N  P", "Select the next or previous"],
    ["← ↑ ↓ →", "Move it; with Shift, further"],
    ["Q  E", "Turn it"],
    ["T", "Switch it on or off"],
    ["Delete", "Remove it"],
    ["Esc", "Select nothing, so arrows pan"],
    ["V  U  W", "Select, unit and wall tools"],
    ["Enter", "Add with the tool, mid-view"],
    ["+  −  F", "Zoom in, out, or to fit"],
    ["Ctrl+Z", "Undo"],
] as const;

function selectNext(session: Session, direction: number): void {
    const { units, walls } = session.player.live;
    const things = [...units, ...walls];
    const index = session.selected ? things.indexOf(session.selected) + direction : Math.min(direction, 0);
    session.update({ selected: things.at(index % things.length) ?? null });
}

function addWithTool(session: Session, camera: Camera): void {
    const at = (pixels: number): Point =>
        camera.toWorld(camera.width / 2, camera.height / 2 + pixels).map((value) => camera.round(value)) as Point;
    if (session.tool === "unit") addUnitAt(session, at(0));
    else if (session.tool === "wall") addWallThrough(session, [at(-60), at(60)]);
}

/** Keys that the focused control needs for itself. */
function belongsToControl({ target, key }: KeyboardEvent): boolean {
    if (!(target instanceof Element)) return false;
    if (target.matches("select, input:not([type=range], [type=checkbox])")) return true;
    if (target.matches("[type=range]")) return key.startsWith("Arrow");
    return target.matches("button, summary, input") && (key === " " || key === "Enter");
}

export function onKey(event: KeyboardEvent, session: Session, camera: Camera, fit: () => void): void {
    const boost = event.shiftKey ? 5 : 1;
    const nudge = (x: number, y: number): void => {
        const length = camera.round(8 / camera.scale) * boost;
        if (!session.selected) camera.pan(-40 * x * boost, -40 * y * boost);
        session.editSelected((player, thing) => edits.shift(player, thing, [x * length, y * length]), "shift");
    };
    const turn = (degrees: number): void =>
        session.editSelected((player, thing) => edits.turn(player, thing, (degrees * boost * Math.PI) / 180), "turn");

    const actions: Record<string, () => void> = {
        " ": () => session.update({ playing: !session.playing }),
        ".": () => session.singleStep(),
        r: () => session.act(() => session.start()),
        n: () => selectNext(session, 1),
        p: () => selectNext(session, -1),
        arrowleft: () => nudge(-1, 0),
        arrowright: () => nudge(1, 0),
        arrowup: () => nudge(0, -1),
        arrowdown: () => nudge(0, 1),
        q: () => turn(-6),
        e: () => turn(6),
        t: () => session.editSelected(edits.toggle),
        delete: () => session.editSelected(edits.remove),
        backspace: () => session.editSelected(edits.remove),
        escape: () => session.update({ selected: null, tool: "select", problem: null }),
        v: () => session.update({ tool: "select" }),
        u: () => session.update({ tool: "unit" }),
        w: () => session.update({ tool: "wall" }),
        enter: () => addWithTool(session, camera),
        "+": () => camera.zoom(1.25),
        "=": () => camera.zoom(1.25),
        "-": () => camera.zoom(0.8),
        f: fit,
        "ctrl+z": () => session.undo(),
    };
    const action = actions[(event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase()];
    if (!action || event.altKey || belongsToControl(event)) return;
    // Escape also closes the list of shortcuts.
    if (event.key !== "Escape") event.preventDefault();
    action();
}
