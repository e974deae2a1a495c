import { espy_event, espy_event_type, espy_reason } from "../build/abi.js";
import { type Column, readColumns } from "./native/arguments.js";
import type { Sensor, Unit } from "./types.js";

/** The numbers in `Events.types`. */
export const EventType = espy_event_type.codes;

/** The numbers in `Events.reasons`. */
export const Reason = espy_reason.codes;

export type ExitReason = Exclude<keyof typeof Reason, "no_reason">;

/** One event. Its handles and user data are there even if the sensor or unit has been removed. */
export type WorldEvent = {
    /** From 0 to 1 within the step; 1 for alert and calm. */
    time: number;
    sensor: Sensor;
    sensorData: number;
    unitData: number;
} & (
    | { type: "enter"; unit: Unit; reason: null }
    | { type: "exit"; unit: Unit; reason: ExitReason }
    | { type: "alert" | "calm"; unit: null; reason: null }
);

// Widest first, so that each is aligned.
const COLUMNS: readonly Column[] = [
    [espy_event.field.sensor, 8],
    [espy_event.field.unit, 8],
    [espy_event.field.sensorData, 8],
    [espy_event.field.unitData, 8],
    [espy_event.field.time, 4],
    [espy_event.field.type, 1],
    [espy_event.field.reason, 1],
];

/**
 * One step's events, grouped by sensor and in order of time. Loop over it for objects, or read the typed arrays,
 * which hold one entry per event. It is a copy, and stays as it is whatever happens to the world.
 */
export class Events implements Iterable<WorldEvent> {
    readonly sensors: Float64Array;
    /** 0 for alert and calm. */
    readonly units: Float64Array;
    readonly sensorData: Float64Array;
    readonly unitData: Float64Array;
    readonly times: Float32Array;
    /** `EventType` values. */
    readonly types: Uint8Array;
    /** `Reason` values. */
    readonly reasons: Uint8Array;

    /** Copies `count` C events from an address. Games get theirs from `World.step`. */
    constructor(
        items: number,
        readonly count: number,
    ) {
        const buffer = readColumns(COLUMNS, items, count);
        this.sensors = new Float64Array(buffer, 0, count);
        this.units = new Float64Array(buffer, count * 8, count);
        this.sensorData = new Float64Array(buffer, count * 16, count);
        this.unitData = new Float64Array(buffer, count * 24, count);
        this.times = new Float32Array(buffer, count * 32, count);
        this.types = new Uint8Array(buffer, count * 36, count);
        this.reasons = new Uint8Array(buffer, count * 37, count);
    }

    /** One event as an object, or undefined past the end. */
    get(index: number): WorldEvent | undefined {
        const type = this.types[index];
        if (type === undefined) return undefined;
        return {
            type: espy_event_type.nameOf(type),
            reason: type === EventType.exit ? espy_reason.nameOf(this.reasons[index] as number) : null,
            time: this.times[index],
            sensor: this.sensors[index],
            unit: this.units[index] || null,
            sensorData: this.sensorData[index],
            unitData: this.unitData[index],
        } as WorldEvent;
    }

    *[Symbol.iterator](): Iterator<WorldEvent> {
        for (let i = 0; i < this.count; i++) yield this.get(i) as WorldEvent;
    }
}
