// The controls that float over the canvas.
import {
    BrickWall,
    CirclePlus,
    Maximize,
    MousePointer2,
    Pause,
    Play,
    Repeat,
    RotateCcw,
    StepForward,
    Undo2,
    X,
} from "lucide-preact";
import type { JSX } from "preact";
import type { Session } from "../session.js";
import { IconButton } from "./controls.js";

const TOOLS = [
    ["select", MousePointer2, "Select"],
    ["unit", CirclePlus, "Add unit"],
    ["wall", BrickWall, "Draw wall"],
] as const;

function hintFor({ tool, source, player }: Session): string {
    if (tool === "unit") return "Tap where the new unit goes.";
    if (tool === "wall") return "Drag to draw a wall. On a tile map, tap a cell to fill or clear it.";
    return source.preset?.hint ?? [source.fileName, player.scene.about].filter(Boolean).join(": ");
}

export function Hint({ session }: { session: Session }): JSX.Element {
    return <p class="hint">{hintFor(session)}</p>;
}

export function Overlay({ session, fit }: { session: Session; fit(): void }): JSX.Element {
    const { player, playing, looping, problem, stepTime } = session;
    const units = player.live.units.size;
    return (
        <>
            <div class="bar tools" role="toolbar" aria-label="Tools">
                {TOOLS.map(([tool, icon, label]) => (
                    <IconButton
                        key={tool}
                        worded
                        icon={icon}
                        label={label}
                        pressed={session.tool === tool}
                        onClick={() => session.update({ tool })}
                    />
                ))}
                <hr />
                <IconButton icon={Undo2} label="Undo" disabled={!session.canUndo} onClick={() => session.undo()} />
                <IconButton icon={Maximize} label="Fit everything in view" onClick={fit} />
            </div>
            <div class="bar transport" role="toolbar" aria-label="Playback">
                <IconButton
                    primary
                    icon={playing ? Pause : Play}
                    label={playing ? "Pause" : "Play"}
                    onClick={() => session.update({ playing: !playing })}
                />
                <IconButton icon={StepForward} label="One step" onClick={() => session.singleStep()} />
                <IconButton icon={RotateCcw} label="Restart" onClick={() => session.act(() => session.start())} />
                <IconButton
                    icon={Repeat}
                    label="Loop"
                    pressed={looping}
                    onClick={() => session.update({ looping: !looping })}
                />
                <hr />
                <span class="stat" title="Steps taken">
                    Step <b class="steps">{player.steps}</b>
                </span>
                <span class="stat roomy">
                    <b>{units.toLocaleString("en")}</b> {units === 1 ? "unit" : "units"}
                </span>
                <span class="stat" title="From the moves going in to the events coming out, without drawing">
                    <b class="time">{stepTime.toFixed(2)}</b> ms a step
                </span>
            </div>
            {problem && (
                <div class="problem" role="alert">
                    <p>{problem}</p>
                    <IconButton icon={X} label="Dismiss" onClick={() => session.update({ problem: null })} />
                </div>
            )}
        </>
    );
}
