import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import * as edits from "../scene/edits.js";
import type { LiveUnit, LiveWall } from "../scene/live.js";
import type { Session } from "../session.js";
import type { Camera } from "../stage/camera.js";
import { IconButton, Slider } from "./controls.js";
import { SensorPanel } from "./SensorPanel.js";
import { Settings } from "./Settings.js";
import { ThingHeader } from "./ThingHeader.js";

interface Props {
    session: Session;
    camera: Camera;
}

function UnitPanel({ session, camera, unit }: Props & { unit: LiveUnit }): JSX.Element {
    const degrees = (): number => (Math.atan2(unit.facing[1], unit.facing[0]) * 180) / Math.PI;
    const turnTo = (wanted: number): void =>
        session.editSelected((player) => edits.turn(player, unit, ((wanted - degrees()) * Math.PI) / 180), "turn");
    const pixels = (count: number): number => Number((count / camera.scale).toPrecision(1));
    const addSensor = (): void => session.edit((player) => edits.addSensor(player, unit, pixels(camera.height / 4)));
    return (
        <>
            {unit.sensors.map((sensor) => (
                <SensorPanel key={sensor.def.name} session={session} sensor={sensor} />
            ))}
            <section aria-label="Unit">
                <ThingHeader session={session} thing={unit} />
                <Slider
                    label="Facing"
                    help="Degrees from +x toward +y."
                    min={-180}
                    max={180}
                    step={1}
                    unit="°"
                    value={Math.round(degrees())}
                    onChange={turnTo}
                />
                <Settings session={session} thing={unit} length={pixels(100)} />
                <div class="wide">
                    <IconButton worded icon={Plus} label="Add a sensor" onClick={addSensor} />
                </div>
            </section>
        </>
    );
}

function WallPanel({ session, wall }: { session: Session; wall: LiveWall }): JSX.Element {
    return (
        <section aria-label="Wall">
            <ThingHeader session={session} thing={wall} />
            <Settings session={session} thing={wall} />
            <p class="note">
                {wall.tiles
                    ? "With the wall tool, tap a cell to fill or clear it."
                    : "Tap the wall again to open or shut it, like a door."}
            </p>
        </section>
    );
}

export function Inspector({ session, camera }: Props): JSX.Element {
    const { selected, source } = session;
    return (
        <div class="inspector" key={`${source.fileName} ${selected?.def.name}`}>
            {selected?.kind === "unit" && <UnitPanel session={session} camera={camera} unit={selected} />}
            {selected?.kind === "wall" && <WallPanel session={session} wall={selected} />}
            {!selected && <p class="note empty">Select a unit to tune its sensor, or a wall to open it.</p>}
        </div>
    );
}
