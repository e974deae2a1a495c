// The plain values of the API. The C headers say the same things at greater length.
import type { espy_choice } from "../build/abi.js";

/** Any of the settings. One that is `undefined` counts as left out. */
export type Changes<T> = { [Key in keyof T]?: T[Key] | undefined };

/** A handle. It is a plain number, never 0, so it serves as a `Map` key and fits a `Float64Array`. */
export type Unit = number & { readonly handleTo: "unit" };
export type Sensor = number & { readonly handleTo: "sensor" };
export type Wall = number & { readonly handleTo: "wall" };

/** A point or a direction. Any object with `x` and `y` will do, a sprite included. */
export interface Vec2 {
    x: number;
    y: number;
}

/** A circle, an ellipse, a cone or all of those at once. */
export interface ShapeSettings {
    /** The horizontal radius. */
    range: number;
    /** Vertical radius / horizontal radius: 1 by default, and 0.5 for the classic isometric range. */
    aspect: number;
    /** The full opening angle in degrees, centred on the facing; 360 by default. */
    fov: number;
    /** The radius of the hole in the middle; 0 by default. */
    minRange: number;
}

export type Shape = Changes<ShapeSettings> & { range: number };

/** A shape that stands somewhere. */
export interface PlacedShape extends Shape {
    position: Vec2;
    /** Any length; (1, 0) by default. */
    facing?: Vec2 | undefined;
}

export interface UnitSettings {
    /** Any length; zero keeps the facing, which starts as (1, 0). */
    facing: Vec2;
    /** 0, the default, is a point. */
    radius: number;
    /** Bits that a sensor's `detects` must share; 1 by default. */
    layers: number;
    /** What the `"highest"` and `"lowest"` choices rank by: progress along a path, health. */
    priority: number;
    /** A whole number from 0 to 2^53 - 1 that comes back in events and hits. */
    userData: number;
}

export interface UnitState {
    /** The last place that it was put. */
    position: Vec2;
    enabled: boolean;
}

/** How a sensor ranks the units that it holds. */
export type Choice = keyof typeof espy_choice.codes;

export interface SensorSettings extends ShapeSettings {
    /** Unit layers; all by default. */
    detects: number;
    /** Wall layers; all by default. */
    blockedBy: number;
    /** One unit besides the carrier that it never detects. */
    ignores: Unit | null;
    /** Degrees: a turn up to this is swept, and a larger one snaps; 100 by default. */
    maxSweep: number;
    /** How far beyond touching a held unit may go and stay held. */
    exitMargin: number;
    /** Seconds of contact until alert; 0 is at once. */
    noticeTime: number;
    /** Seconds without contact until calm; 0 is at once. */
    forgetTime: number;
    /** How it picks its target; `"nearest"` by default. */
    choice: Choice;
    /** Keep the target while it stays held, though a better one comes. */
    keepTarget: boolean;
    /** A whole number from 0 to 2^53 - 1 that comes back in events. */
    userData: number;
}

/** All but `enabled` is as of the last step. */
export interface SensorState {
    carrier: Unit;
    heldCount: number;
    /** From 0 to 1. */
    awareness: number;
    alert: boolean;
    /** Its own switch; it works only while its carrier is enabled too. */
    enabled: boolean;
}

/** A unit that a sensor holds or a query found. */
export interface Hit {
    unit: Unit;
    userData: number;
    position: Vec2;
    /** On the ground, centre to centre. */
    distance: number;
    priority: number;
}

/** The unit that a sensor sensed last. */
export interface Memory {
    /** May have been removed since. */
    unit: Unit;
    userData: number;
    /** Where contact was lost, or where the target is. */
    position: Vec2;
    /** Seconds from then to the end of the last step. */
    age: number;
    /** Contact goes on. */
    held: boolean;
}

export interface WallSettings {
    /** Bits that a sensor's `blockedBy` must share; 1 by default. */
    layers: number;
    /** The wall never blocks a line from or to this unit. */
    owner: Unit | null;
    /** A whole number from 0 to 2^53 - 1 that comes back from a cast. */
    userData: number;
}

/** A grid of cells. The corner of a cell is origin + column * columnAxis + row * rowAxis. */
export interface TileMap {
    /**
     * `columns * rows` cells, row after row, each true or 1 if it is solid and false or 0 if not. For an engine's
     * tile indices or tile objects, give a function that says so for each cell.
     */
    solid: ArrayLike<number | boolean> | ((column: number, row: number) => boolean);
    columns: number;
    rows: number;
    /** (0, 0) by default. */
    origin?: Vec2 | undefined;
    /** (1, 0) by default. */
    columnAxis?: Vec2 | undefined;
    /** (0, 1) by default. */
    rowAxis?: Vec2 | undefined;
}

export interface Edge {
    from: Vec2;
    to: Vec2;
}

/** A shape somewhere, and whom it looks for. */
export interface Query extends PlacedShape {
    /** Unit layers; all by default. */
    detects?: number | undefined;
    /** Wall layers; all by default, and 0 to look through walls. */
    blockedBy?: number | undefined;
    /** The unit that asks: it is never found, and its own walls do not block. */
    skip?: Unit | null | undefined;
}

export interface LineSettings {
    /** Wall layers; all by default. */
    blockedBy: number;
    /** Walls that this unit owns do not block. */
    fromUnit: Unit | null;
    /** Likewise. */
    toUnit: Unit | null;
}

/** Where a line first meets a wall. */
export interface WallHit {
    wall: Wall;
    userData: number;
    point: Vec2;
    /** Length 1, on the side that the line came from. */
    normal: Vec2;
    /** Of the way along the line. */
    fraction: number;
}
