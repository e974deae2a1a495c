// Reads and writes scene files. It takes the files that the `espy` command takes: see docs/scenes.md.
import { Ajv, type ErrorObject } from "ajv";
import stringify from "json-stringify-pretty-compact";
import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import schema from "../../../../schema/scene.schema.json";
import { type Path, quote, type Scene, SceneError } from "./format.js";
import { Player } from "./player.js";

const MAX_BYTES = 128 * 2 ** 20;
/** Far deeper than any valid scene, and far shallower than the call stack. */
const MAX_DEPTH = 64;

const matchesSchema = new Ajv({ allowUnionTypes: true, verbose: true }).compile<Scene>(schema);

function errorAt(text: string, offset: number, message: string): SceneError {
    const lines = text.slice(0, offset).split("\n");
    return new SceneError(`line ${lines.length}, column ${(lines.at(-1) as string).length + 1}: ${message}`);
}

/** Finds what JSON.parse lets through, and places syntax errors alike in every browser. */
function checkText(text: string): void {
    const open: Set<string>[] = [];
    const fail = (offset: number, message: string): never => {
        throw errorAt(text, offset, message);
    };
    const begin = (offset: number): void => {
        if (open.push(new Set()) > MAX_DEPTH) fail(offset, "lists and objects are nested too deeply");
    };
    visit(
        text,
        {
            onObjectBegin: begin,
            onArrayBegin: begin,
            onObjectEnd: () => open.pop(),
            onArrayEnd: () => open.pop(),
            onObjectProperty(key, offset) {
                if (open.at(-1)?.has(key)) fail(offset, `the key ${quote(key)} is given twice`);
                open.at(-1)?.add(key);
            },
            onLiteralValue(value, offset) {
                if (typeof value !== "string") return;
                if (value.includes("\0") || /\p{Surrogate}/u.test(value)) {
                    fail(offset, "text may not hold \\u0000 or half a surrogate pair");
                }
            },
            onError(code, offset) {
                const afterComma = text.slice(0, offset).trimEnd().endsWith(",") && /[\]}]/.test(text.charAt(offset));
                const words = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
                fail(offset, `not valid JSON: ${afterComma ? "a comma follows the last item" : words.toLowerCase()}`);
            },
        },
        { disallowComments: true },
    );
}

function schemaError({ instancePath, keyword, params, message, parentSchema }: ErrorObject): SceneError {
    const path: Path = instancePath
        .split("/")
        .slice(1)
        .map((key) => (/^\d+$/.test(key) ? Number(key) : key));
    switch (keyword) {
        case "additionalProperties":
            return new SceneError(`unknown key ${quote(params.additionalProperty)}`, path);
        case "enum":
            return new SceneError(`must be one of ${params.allowedValues.map(quote).join(", ")}`, path);
        case "const":
            return new SceneError(`must be ${params.allowedValue}`, path);
        case "anyOf":
        case "oneOf":
            return new SceneError(
                `must be ${parentSchema?.description.replace(/^./, (first: string) => first.toLowerCase())}`,
                path,
            );
        default:
            return new SceneError(message as string, path);
    }
}

/** Throws a SceneError unless `espy run` would take this. */
export function checkScene(scene: unknown): asserts scene is Scene {
    // Where a value has several forms, the last error is the one that sums them up.
    if (!matchesSchema(scene)) throw schemaError(matchesSchema.errors?.at(-1) as ErrorObject);
    Player.check(scene);
}

/** An error's message, after its place in the scene if it has one. */
export function explain(error: Error): string {
    const path = error instanceof SceneError ? error.path : [];
    const place = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
    return place ? `${place.slice(1)}: ${error.message}` : error.message;
}

async function readText(file: Blob): Promise<string> {
    if (file.size > MAX_BYTES) throw new SceneError("a scene file holds at most 128 MiB");
    const bytes = await file.arrayBuffer();
    try {
        return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
        throw new SceneError("the file is not UTF-8 text");
    }
}

export async function readScene(file: Blob): Promise<Scene> {
    const text = await readText(file);
    checkText(text);
    const scene: unknown = JSON.parse(text);
    try {
        checkScene(scene);
        return scene;
    } catch (error) {
        if (!(error instanceof SceneError)) throw error;
        const tree = parseTree(text);
        throw errorAt(text, (tree && findNodeAtLocation(tree, error.path))?.offset ?? 0, explain(error));
    }
}

export function writeScene(scene: Scene): string {
    return `${stringify(scene, { maxLength: 120 })}\n`;
}
