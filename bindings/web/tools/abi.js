// Prints TypeScript for every limit, enum, struct and function of the C headers, as the compiler lays them out for
// WebAssembly. The binding holds no offset or signature of its own, so a changed header is followed or fails to compile.
// Usage: node abi.js CLANG HEADER
import { execFileSync } from "node:child_process";

const [clang, header] = process.argv.slice(2);
const compile = (...flags) =>
    execFileSync(clang, ["--target=wasm32-wasi", ...flags, "-xc", header], { encoding: "utf8", maxBuffer: Infinity });
const dump = (what) => compile("-fsyntax-only", "-Xclang", what);

const declarations = JSON.parse(dump("-ast-dump=json")).inner.filter((node) => node.name?.startsWith("espy_"));
const declared = (kind) => declarations.filter((node) => node.kind === kind);
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const structNames = new Set(declared("RecordDecl").map((node) => node.name));
const handleNames = new Set(["espy_unit", "espy_sensor", "espy_wall"]);

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const bare = (type) => type.replace(/\b(const|struct) /g, "").replace("_Bool", "bool");
const codecOf = (type) => (type.endsWith("*") ? "pointer" : type);

function enumSource(node) {
    let next = 0;
    const members = children(node, "EnumConstantDecl").map((member) => {
        const value = Number(children(member, "ConstantExpr")[0]?.value ?? next);
        next = value + 1;
        return `${member.name.replace(/^ESPY_(ERROR_|SIMD_|FIGURE_)?/, "").toLowerCase()}: ${value}`;
    });
    return `export const ${node.name} = enumeration("${node.name}", { ${members.join(", ")} } as const);`;
}

function structSource([, name, body, size]) {
    if (handleNames.has(name)) return `export const ${name} = handle("${name}", ${size});`;
    const each = (line) => fields(body).map(line).join(" ");
    return `export type ${name}_value = { ${each((f) => `${f.name}: Value<typeof ${f.codec}>;`)} };
export const ${name} = {
    name: "${name}" as const,
    size: ${size},
    field: { ${each((f) => `${f.name}: { codec: ${f.codec}, offset: ${f.offset}, stride: ${size} },`)} },
    read: (at: number): ${name}_value => ({ ${each((f) => `${f.name}: ${f.codec}.read(at + ${f.offset}),`)} }),
    write(at: number, value: ${name}_value, _field?: string): void {
        ${each((f) => `${f.codec}.write(at + ${f.offset}, value.${f.name}, "${f.name}");`)}
    },
};`;
}

// A struct's own fields are indented by three spaces, and those of nested structs by more.
const fields = (body) =>
    [...body.matchAll(/^ *(\d+) \| {3}(\S.*) (\w+)$/gm)].map(([, offset, type, name]) => ({
        offset,
        codec: codecOf(bare(type)),
        name: camelCase(name),
    }));

// WebAssembly's C calling convention passes a struct by address, and returns one through a first parameter.
function parameterType(type) {
    if (type.endsWith("**")) return 'Pointer<"pointer">';
    if (type.endsWith("*") || structNames.has(type)) return `Pointer<"${type.replace(" *", "")}">`;
    return type === "bool" ? "boolean" : "number";
}

function functionSource(node) {
    const result = bare(node.type.qualType.split("(")[0].trim());
    const parameters = children(node, "ParmVarDecl").map((p) => `${p.name}: ${parameterType(bare(p.type.qualType))}`);
    if (structNames.has(result)) parameters.unshift(`result: ${parameterType(result)}`);
    const returnsNothing = result === "void" || structNames.has(result);
    return `    ${node.name}(${parameters.join(", ")}): ${returnsNothing ? "void" : "number"};`;
}

const macros = compile("-E", "-dM").matchAll(/^#define (ESPY_\w+) (0x[\dA-F]+|[\d.e-]+)[fu]?$/gm);
const layouts = dump("-fdump-record-layouts-complete").matchAll(/\| struct (espy_\w+)\n([^[]*)\[sizeof=(\d+)/g);

console.log(`// Generated from the C headers by tools/abi.js.
import { bool, enumeration, float, pointer, size_t, uint16_t, uint32_t, uint64_t } from "../src/native/codecs.js";
import type { Pointer, Value } from "../src/native/codecs.js";
import { handle } from "../src/native/handles.js";

${[...macros].map(([, name, value]) => `export const ${name} = ${value};`).join("\n")}

${declared("EnumDecl").map(enumSource).join("\n")}

${[...layouts].map(structSource).join("\n")}

export interface Functions {
${declared("FunctionDecl").map(functionSource).join("\n")}
}`);
