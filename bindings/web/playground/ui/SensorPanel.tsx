import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LiveSensor, Thing } from "../scene/live.js";
import type { Session } from "../session.js";
import { moodOf } from "../stage/theme.js";
import { CodePanel } from "./CodePanel.js";
import { Settings } from "./Settings.js";
import { ThingHeader } from "./ThingHeader.js";

interface Props {
    session: Session;
    sensor: LiveSensor;
}

function Meter({ session, sensor }: Props): JSX.Element {
    const { world, things } = session.player.live;
    const state = world.sensors.state(sensor.handle);
    const target = world.sensors.target(sensor.handle);
    const mood = moodOf(state);
    return (
        <div class={`meter ${mood}`} style={{ "--filled": state.awareness }}>
            <output aria-label="State">{{ calm: "Calm", aware: "Suspicious", alert: "Alert" }[mood]}</output>
            <span>{target ? `Target: ${(things[target.userData] as Thing).def.name}` : "Nobody in sight"}</span>
        </div>
    );
}

export function SensorPanel({ session, sensor }: Props): JSX.Element {
    // The range that it had when it was selected, so that a slider's span holds still under the pointer.
    const [length] = useState(sensor.now.range);
    return (
        <section aria-label="Sensor">
            <ThingHeader session={session} thing={sensor} />
            <Meter session={session} sensor={sensor} />
            <Settings session={session} thing={sensor} length={length} />
            <CodePanel session={session} sensor={sensor} />
            <details>
                <summary>Layers and more</summary>
                <Settings advanced session={session} thing={sensor} length={length} />
            </details>
        </section>
    );
}
