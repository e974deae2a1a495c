import { render } from "preact";
import { presets } from "./presets/index.js";
import { Session } from "./session.js";
import { Stage } from "./stage/stage.js";
import { Header } from "./ui/Header.js";
import { Inspector } from "./ui/Inspector.js";
import { Log } from "./ui/Log.js";
import { Hint, Overlay } from "./ui/Overlay.js";

/** While a scene plays, the panels follow it at this interval, in milliseconds. */
const PANEL_INTERVAL = 80;

const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

const session = new Session(presets[0]);
const stage = new Stage(element("canvas") as HTMLCanvasElement, session);
let rendered = { time: 0, revision: 0 };
let renderIsDue = false;

function renderPanels(): void {
    rendered = { time: performance.now(), revision: session.revision };
    render(<Header session={session} />, element("header"));
    render(<Hint session={session} />, element("hint"));
    render(<Overlay session={session} fit={stage.fit} />, element("overlay"));
    render(<Inspector session={session} camera={stage.camera} />, element("inspector"));
    render(<Log session={session} />, element("log"));
}

/** A change may come from an event that rendering itself causes, and a render inside a render breaks the panels. */
function requestRender(): void {
    if (renderIsDue) return;
    renderIsDue = true;
    queueMicrotask(() => {
        renderIsDue = false;
        renderPanels();
    });
}

function frame(now: number, before: number): void {
    requestAnimationFrame((next) => frame(next, now));
    const { player } = session;
    session.advance(Math.min((now - before) / 1000, 0.25));
    stage.paint();
    const due = rendered.revision !== session.revision && now - rendered.time > PANEL_INTERVAL;
    // A loop remakes the world, and the panels must not go on holding things from the old one.
    if (due || player !== session.player) renderPanels();
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void session.open(file);
});

session.onChange = requestRender;
renderPanels();
requestAnimationFrame((now) => frame(now, now));
