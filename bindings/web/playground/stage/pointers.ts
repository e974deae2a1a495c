// Mouse, pen and touch on the canvas.

import * as edits from "../scene/edits.js";
import type { Point } from "../scene/format.js";
import type { LiveUnit, LiveWall } from "../scene/live.js";
import type { Session } from "../session.js";
import type { Pen } from "./pen.js";
import { cellAt, distance, unitAt, wallAt } from "./pick.js";
import { knobOf } from "./tokens.js";

/** A press that wanders fewer pixels than this is a tap. */
const TAP = 4;

/** What a press goes on to do. Places are in pixels. */
interface Gesture {
    cursor: string;
    press?(): void;
    drag(to: Point, from: Point): void;
    tap?(): void;
    release?(): void;
}

export class Pointers {
    /** The wall that is being drawn. */
    draft: Point[] | null = null;
    readonly #down = new Map<number, Point>();
    #gesture: Gesture | null = null;
    #dragged = false;

    constructor(
        readonly session: Session,
        readonly pen: Pen,
    ) {}

    press(event: PointerEvent): void {
        if (event.button !== 0) return;
        const { canvas } = this.pen.context;
        // A value that is being typed goes in before the selection changes.
        canvas.focus({ preventScroll: true });
        canvas.setPointerCapture(event.pointerId);
        this.#down.set(event.pointerId, placeOf(event));
        this.#dragged = false;
        this.draft = null;
        this.#gesture = this.#down.size === 1 ? this.#gestureAt(event) : null;
        this.#gesture?.press?.();
    }

    move(event: PointerEvent): void {
        const [from, to] = [this.#down.get(event.pointerId), placeOf(event)];
        if (!from) {
            this.pen.context.canvas.style.cursor = this.#gestureAt(event).cursor;
            return;
        }
        if (!this.#dragged && distance(from, to) < TAP) return;
        this.#dragged = true;
        this.#down.set(event.pointerId, to);
        const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
        if (other) this.pen.camera.zoom((distance(to, other) + 1) / (distance(from, other) + 1), other);
        else this.#gesture?.drag(to, from);
    }

    release(event: PointerEvent): void {
        this.#down.delete(event.pointerId);
        if (event.type === "pointerup") this.#gesture?.[this.#dragged ? "release" : "tap"]?.();
        this.#gesture = this.draft = null;
    }

    #gestureAt(event: PointerEvent): Gesture {
        const { session, pen } = this;
        const { selected, player } = session;
        const place = placeOf(event);
        const slack = event.pointerType === "touch" ? 14 : 5;
        if (session.tool === "wall") return this.#drawWall(place);
        if (session.tool === "unit") return this.#pan("copy", () => addUnitAt(session, this.#worldPoint(place)));

        const onKnob =
            selected?.kind === "unit" &&
            distance(pen.camera.toScreen(...knobOf(pen.camera, selected)), place) <= 6 + slack;
        if (onKnob) return this.#turn();
        const thing = unitAt(pen, player.live, place, slack) ?? wallAt(pen, player.live, place, slack);
        if (!thing || (thing.kind === "wall" && thing.tiles)) {
            return this.#pan("default", () => session.update({ selected: thing ?? null }));
        }
        return this.#shift(thing);
    }

    #worldPoint(place: Point): Point {
        const { camera } = this.pen;
        return camera.toWorld(...place).map((value) => camera.round(value)) as Point;
    }

    #pan(cursor: string, tap: () => void): Gesture {
        return { cursor, tap, drag: (to, from) => this.pen.camera.pan(to[0] - from[0], to[1] - from[1]) };
    }

    // Drags act on whatever is selected at the time, because a looping scene remakes its units.
    #shift(thing: LiveUnit | LiveWall): Gesture {
        const { session } = this;
        const again = session.selected === thing;
        return {
            cursor: "grab",
            press: () => session.update({ selected: thing }),
            drag: (to, from) => {
                const [end, start] = [this.#worldPoint(to), this.#worldPoint(from)];
                session.editSelected(
                    (player, selected) => edits.shift(player, selected, [end[0] - start[0], end[1] - start[1]]),
                    "shift",
                );
            },
            tap: () => again && thing.kind === "wall" && session.editSelected(edits.toggle),
        };
    }

    #turn(): Gesture {
        const drag = (to: Point): void =>
            this.session.editSelected((player, unit) => {
                if (unit.kind !== "unit") return;
                const [x, y] = this.pen.camera.toWorld(...to);
                const wanted = Math.atan2(y - unit.now.at[1], x - unit.now.at[0]);
                edits.turn(player, unit, wanted - Math.atan2(unit.facing[1], unit.facing[0]));
            }, "turn");
        return { cursor: "grab", drag };
    }

    #drawWall(start: Point): Gesture {
        const { session } = this;
        return {
            cursor: "crosshair",
            drag: (to) => {
                this.draft = [this.#worldPoint(start), this.#worldPoint(to)];
            },
            release: () => this.draft && addWallThrough(session, this.draft),
            tap: () => {
                for (const wall of session.player.live.walls) {
                    const cell = cellAt(this.pen, wall, start);
                    if (cell) return session.edit((player) => edits.flipTile(player, wall, cell));
                }
            },
        };
    }
}

const placeOf = (event: MouseEvent): Point => [event.offsetX, event.offsetY];

export function addUnitAt(session: Session, at: Point): void {
    session.edit((player) => session.update({ selected: edits.addUnit(player, at), tool: "select" }));
}

export function addWallThrough(session: Session, points: Point[]): void {
    session.edit((player) => session.update({ selected: edits.addWall(player, points) }));
}
