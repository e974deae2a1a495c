// The controls for a thing's settings, from their table.
import type { JSX } from "preact";
import * as edits from "../scene/edits.js";
import type { Fields } from "../scene/format.js";
import type { Thing } from "../scene/live.js";
import { type Row, type Scale, SETTINGS } from "../scene/settings.js";
import type { Session } from "../session.js";
import { LayerPicker, Select, Slider, Switch } from "./controls.js";

interface Props {
    session: Session;
    thing: Thing;
    /** Lengths have no natural scale, so their sliders take it from this one. */
    length?: number;
}

function scaleOf(now: Fields, length: number): Scale {
    const step = 10 ** Math.floor(Math.log10(length / 30));
    return { now, length, step, round: (value) => Number((Math.floor(value / step) * step).toPrecision(6)) };
}

function Control({ session, thing, length = 1, row }: Props & { row: Row }): JSX.Element | null {
    const { key, label, help } = row;
    if (!label) return null;
    const now: Fields = thing.now;
    const value = now[key] ?? row.default;
    const onChange = (next: unknown): void =>
        session.edit((player) => edits.set(player, thing, { [key]: next }), `${key} ${thing.def.name}`);
    const field = { label, help, onChange };

    switch (row.type) {
        case "number": {
            const [min, max, step] = row.span?.(scaleOf(now, length)) ?? [0, 1, 0.01];
            return <Slider {...field} value={value as number} min={min} max={max} step={step} unit={row.suffix} />;
        }
        case "choice":
            return <Select {...field} value={value as string} labels={row.labels} />;
        case "layers": {
            const { names } = session.player.live[row.of];
            return <LayerPicker {...field} value={value as string[] | undefined} known={names} mask={row.mask} />;
        }
        case "boolean":
            return (
                <div class="field" title={help}>
                    <span>{label}</span>
                    <Switch {...field} value={value as boolean} />
                </div>
            );
        default:
            return null;
    }
}

/** The everyday settings, or else the advanced ones. */
export function Settings({ advanced = false, ...props }: Props & { advanced?: boolean }): JSX.Element {
    const rows = SETTINGS[props.thing.kind].filter((row) => (row.advanced ?? false) === advanced);
    return (
        <>
            {rows.map((row) => (
                <Control key={row.key} row={row} {...props} />
            ))}
        </>
    );
}
