// Prints TypeScript for every limit, enum, struct and function of the C headers, as the compiler lays them out for
// WebAssembly. The binding holds no offset or signature of its own, so a changed header is followed or fails to compile.
// Usage: node abi.js CLANG HEADER
import { camelCase, readHeaders, sentences } from "../../tools/headers.mjs";

const { constants, enums, structs, functions } = readHeaders(...process.argv.slice(2));
const structNames = new Set(structs.map(({ name }) => name));
const handleNames = new Set(["espy_unit", "espy_sensor", "espy_wall"]);
const members = enums.flatMap((type) => type.members);

function docComment(comment) {
    const text = sentences(comment, functions)
        .replace(/`\w+`/g, camelCase)
        .replace(/\bESPY_\w+/g, (name) => {
            const member = members.find((each) => each.name === name);
            return member ? `\`"${member.word}"\`` : name;
        });
    return text && `\n    /** ${text} */\n    `;
}

function enumSource({ name, members }) {
    const codes = members.map(({ word, value }) => `${word}: ${value}`);
    return `export const ${name} = enumeration("${name}", { ${codes.join(", ")} } as const);`;
}

function structSource({ name, size, fields }) {
    if (handleNames.has(name)) return `export const ${name} = handle("${name}", ${size});`;
    const described = fields.map((field) => ({
        ...field,
        name: camelCase(field.name),
        codec: field.type.endsWith("*") ? "pointer" : field.type,
    }));
    const each = (line) => described.map(line).join(" ");
    return `export type ${name}_value = { ${each((f) => `${docComment(f.comment)}${f.name}: Value<typeof ${f.codec}>;`)} };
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

// WebAssembly's C calling convention passes a struct by address, and returns one through a first parameter.
function parameterType(type) {
    if (type.endsWith("**")) return 'Pointer<"pointer">';
    if (type.endsWith("*") || structNames.has(type)) return `Pointer<"${type.replace(" *", "")}">`;
    return type === "bool" ? "boolean" : "number";
}

function functionSource({ name, result, parameters }) {
    const declared = parameters.map((parameter) => `${parameter.name}: ${parameterType(parameter.type)}`);
    if (structNames.has(result)) declared.unshift(`result: ${parameterType(result)}`);
    const returnsNothing = result === "void" || structNames.has(result);
    return `    ${name}(${declared.join(", ")}): ${returnsNothing ? "void" : "number"};`;
}

console.log(`// Generated from the C headers by tools/abi.js.
import { bool, enumeration, float, pointer, size_t, uint16_t, uint32_t, uint64_t } from "../src/native/codecs.js";
import type { Pointer, Value } from "../src/native/codecs.js";
import { handle } from "../src/native/handles.js";

${constants.map(({ name, value }) => `export const ${name} = ${value};`).join("\n")}

${enums.map(enumSource).join("\n")}

${structs.map(structSource).join("\n")}

export interface Functions {
${functions.map(functionSource).join("\n")}
}`);
