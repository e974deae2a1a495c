// Reads the C headers through Clang, for the generators of the C# and TypeScript declarations.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * @typedef {{name: string, comment: string}} Named
 * @typedef {Named & {value: string, suffix: string}} Constant
 * @typedef {Named & {word: string, value: number}} Member `word` is the name without its prefix, in lower case.
 * @typedef {Named & {members: Member[]}} Enum
 * @typedef {Named & {type: string, isConst: boolean}} Variable `type` has no `const`, as in "espy_vec2 *".
 * @typedef {Named & {size: number, fields: (Variable & {offset: number})[]}} Struct As laid out for WebAssembly.
 * @typedef {Named & {result: string, parameters: Variable[]}} Func
 */

export const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
export const pascalCase = (name) => camelCase(`_${name.toLowerCase()}`);

/** A comment as sentences, without those that name a C function, which mean nothing in another language. */
export function sentences(comment, functions) {
    return comment
        .split(/(?<=\.) /)
        .filter((sentence) => sentence && !functions.some(({ name }) => new RegExp(`\\b${name}\\b`).test(sentence)))
        .map((sentence) => sentence.replace(/^(?!espy_|x86)./, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&."))
        .join(" ");
}

const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const textOf = (node) => node.text ?? (node.inner ?? []).map(textOf).join("");
const bare = (type) => type.replace(/\b(const|struct) /g, "").replace("_Bool", "bool");

function named(node) {
    const comment = children(node, "FullComment").map(textOf).join(" ");
    return { name: node.name, comment: comment.replace(/\s+/g, " ").trim() };
}

function variable(node) {
    return { ...named(node), type: bare(node.type.qualType), isConst: node.type.qualType.startsWith("const ") };
}

function enumOf(node) {
    const prefix = new RegExp(`^(${node.name}|espy_error|espy_figure|espy)_`);
    let next = 0;
    const members = children(node, "EnumConstantDecl").map((member) => {
        const value = Number(children(member, "ConstantExpr")[0]?.value ?? next);
        next = value + 1;
        return { ...named(member), word: member.name.toLowerCase().replace(prefix, ""), value };
    });
    return { ...named(node), members };
}

function structOf(node, layouts) {
    const [, body, size] = layouts.match(new RegExp(`\\| struct ${node.name}\\n([^]*?)\\[sizeof=(\\d+)`));
    // A struct's own fields are indented by three spaces, and those of nested structs by more.
    const offsets = [...body.matchAll(/^ *(\d+) \| {3}\S/gm)].map(([, offset]) => Number(offset));
    const fields = children(node, "FieldDecl").map((field, i) => ({ ...variable(field), offset: offsets[i] }));
    return { ...named(node), size: Number(size), fields };
}

function functionOf(node) {
    const result = bare(node.type.qualType.split("(")[0].trim());
    return { ...named(node), result, parameters: children(node, "ParmVarDecl").map(variable) };
}

// Macros are not in the syntax tree. A macro's comment is after it or on the line above.
function constantsIn(folder) {
    const macro = /^(?:\/\* (.*) \*\/\n)?#define (ESPY_\w+) (0x[\dA-F]+|[\d.e-]+)([fu]?)(?: +\/\* (.*) \*\/)?$/gm;
    return readdirSync(folder)
        .sort()
        .flatMap((file) => [...readFileSync(join(folder, file), "utf8").matchAll(macro)])
        .map(([, above, name, value, suffix, after]) => ({ name, value, suffix, comment: after ?? above ?? "" }));
}

/** @returns {{constants: Constant[], enums: Enum[], structs: Struct[], functions: Func[]}} */
export function readHeaders(clang, header) {
    const flags = ["--target=wasm32", "-ffreestanding", "-fparse-all-comments", "-fsyntax-only", "-xc", header];
    const dump = (what) => execFileSync(clang, [...flags, "-Xclang", what], { encoding: "utf8", maxBuffer: Infinity });
    const nodes = JSON.parse(dump("-ast-dump=json")).inner.filter((node) => node.name?.startsWith("espy_"));
    const declared = (kind) => nodes.filter((node) => node.kind === kind);
    const layouts = dump("-fdump-record-layouts-complete");
    return {
        constants: constantsIn(dirname(header)),
        enums: declared("EnumDecl").map(enumOf),
        structs: declared("RecordDecl")
            .filter((node) => node.completeDefinition)
            .map((node) => structOf(node, layouts)),
        functions: declared("FunctionDecl").map(functionOf),
    };
}
