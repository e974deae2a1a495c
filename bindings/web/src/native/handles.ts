// A handle is one number on this side. columns.c packs and unpacks it.
import type { Sensor, Unit, Wall } from "../types.js";
import type { Codec, Gathering } from "./codecs.js";
import { c, memory } from "./instance.js";

interface Handles {
    espy_unit: Unit;
    espy_sensor: Sensor;
    espy_wall: Wall;
}

const KINDS = { espy_unit: 1, espy_sensor: 2, espy_wall: 3 };

/** Storing a string would coerce it, perhaps to a live handle. */
const uncoerced = (value: unknown): number => (typeof value === "number" ? value : Number.NaN);

export interface HandleCodec<Name extends string, T> extends Codec<Name, T | null>, Gathering<Float64ArrayConstructor> {
    writeAll(at: number, handles: ArrayLike<number>): void;
}

export function handle<Name extends keyof Handles>(name: Name, size: 8): HandleCodec<Name, Handles[Name]> {
    const kind = KINDS[name];

    return {
        name,
        size,
        read: (at) => (c.pack_handle(at, kind) || null) as Handles[Name] | null,
        column: Float64Array,
        gather: (to, from, stride, count) => c.gather_handles(to, from, stride, count, kind),
        write(at, value) {
            if (value === null) {
                memory().setFloat64(at, 0, true);
                return;
            }
            // The number that is only a kind would unpack as the null handle, which some settings take.
            memory().setFloat64(at, value === kind ? Number.NaN : uncoerced(value), true);
            c.unpack_handles(at, 1, kind);
        },
        writeAll(at, handles) {
            const numbers = new Float64Array(memory().buffer, at, handles.length);
            if (handles instanceof Float64Array) numbers.set(handles);
            else for (let i = 0; i < numbers.length; i++) numbers[i] = uncoerced(handles[i]);
            c.unpack_handles(at, numbers.length, kind);
        },
    };
}
