import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import * as edits from "../scene/edits.js";
import { checkScene } from "../scene/file.js";
import type { Thing } from "../scene/live.js";
import type { Session } from "../session.js";
import { IconButton, Switch, TypedInput } from "./controls.js";

/** The name, switch and remove button of a unit, sensor or wall. */
export function ThingHeader({ session, thing }: { session: Session; thing: Thing }): JSX.Element {
    const rename = (name: string): void =>
        session.edit(({ scene }) => {
            const next = edits.renamed(scene, thing.def.name, name);
            checkScene(next);
            session.start(next, thing.kind === "sensor" ? thing.carrier.def.name : name);
        });
    return (
        <div class="thing">
            <h2>{thing.kind}</h2>
            <TypedInput class="name" label={`Name of the ${thing.kind}`} value={thing.def.name} onChange={rename} />
            <Switch
                label={`Enable the ${thing.kind}`}
                value={thing.now.enabled !== false}
                onChange={() => session.edit((player) => edits.toggle(player, thing))}
            />
            <IconButton
                icon={Trash2}
                label={`Remove the ${thing.kind}`}
                onClick={() => session.edit((player) => edits.remove(player, thing))}
            />
        </div>
    );
}
