// Writes C# for every limit, enum, struct and function of the C headers. All of it is plain data, so that no runtime
// has to convert anything: C's bool is a byte. Structs are partial, and their constructors are written by hand.
// Usage: node csharp.mjs CLANG HEADER FOLDER
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMENTS, COUNTS, MUTABLE, NAMES, PARAMETERS, PRIVATE, UNBOUND } from "./csharp-choices.mjs";
import { camelCase, pascalCase, readHeaders, sentences } from "./headers.mjs";

const [clang, header, folder] = process.argv.slice(2);
const { constants, enums, structs, functions } = readHeaders(clang, header);

const SCALARS = {
    void: "void",
    bool: "byte",
    uint8_t: "byte",
    uint16_t: "ushort",
    uint32_t: "uint",
    uint64_t: "ulong",
    size_t: "nuint",
    float: "float",
};
/** The width of the project's lines, less the indentation of a member. */
const WIDTH = 112;

const nameOf = (name) => NAMES[name] ?? pascalCase(name.replace(/^espy_/i, ""));
const memberName = (member) => NAMES[member.name] ?? pascalCase(member.word);
const constantOwner = ({ name }) => (name === "ESPY_ALL_LAYERS" ? "World" : "Limits");
const indent = (lines) => lines.map((line) => line && `    ${line}`);
const block = (heading, lines) => [heading, "{", ...indent(lines), "}"];
const spaced = (groups) => groups.flatMap((lines, i) => (i > 0 ? ["", ...lines] : lines));

/** What each C name that a comment may hold is called in C#. */
const references = new Map([
    ...constants.map((constant) => [constant.name, `${constantOwner(constant)}.${nameOf(constant.name)}`]),
    ...[...enums, ...structs].map(({ name }) => [name, nameOf(name)]),
    ...enums.flatMap(({ name, members }) => members.map((m) => [m.name, `${nameOf(name)}.${memberName(m)}`])),
]);

function wrap(words, width) {
    const lines = [];
    for (const word of words) {
        if (lines.length > 0 && lines.at(-1).length + 1 + word.length <= width) lines[lines.length - 1] += ` ${word}`;
        else lines.push(word);
    }
    return lines;
}

function summary(key, { comment }) {
    const plain = sentences(COMMENTS[key] ?? comment, functions);
    if (!plain) throw new Error(`${key} is public in C#, so it needs a comment in its header`);
    const text = plain
        .replaceAll("&", "&amp;")
        .replaceAll("<", "&lt;")
        .replace(/`([\w.]+)`/g, (_, field) => `<c>${field.split(".").map(pascalCase).join(".")}</c>`)
        .replace(/\ban (?=espy_)/g, "")
        .replace(/\bespy_\w+/gi, (word) => (references.has(word) ? `<see cref="${references.get(word)}"/>` : word));
    const line = `/// <summary>${text}</summary>`;
    if (line.length <= WIDTH) return [line];
    return ["<summary>", ...wrap(text.split(/(?<!<see) /), WIDTH - 4), "</summary>"].map((part) => `/// ${part}`);
}

function typeOf({ type, name = "" }) {
    if (type === "espy_world *") return "WorldHandle";
    if (/^(void|char|\w+_fn) \*$/.test(type)) return "IntPtr";
    if (type === "bool *") return "bool*";
    if (type.endsWith(" *")) return `${typeOf({ type: type.slice(0, -2) })}*`;
    if (type === "uint32_t" && COUNTS.test(name)) return "int";
    if (!SCALARS[type] && !references.has(type)) throw new Error(`${name} is a ${type}, which has no C# type here`);
    return SCALARS[type] ?? nameOf(type);
}

/** C has no 16-bit enums, so such a field's comment says which enum it holds. */
const narrowEnumOf = ({ type, comment }) => (type === "uint16_t" ? comment.match(/as an (espy_\w+)$/)?.[1] : undefined);

function constantSource(constant) {
    const type = { f: "float", u: "uint", "": "int" }[constant.suffix];
    const declaration = `public const ${type} ${nameOf(constant.name)} = ${constant.value}${constant.suffix};`;
    return [...summary(constant.name, constant), declaration];
}

function enumSource(type) {
    const isNarrow = structs.some(({ fields }) => fields.some((field) => narrowEnumOf(field) === type.name));
    const members = type.members.flatMap((m) => [...summary(m.name, m), `${memberName(m)} = ${m.value},`]);
    return [
        ...summary(type.name, type),
        ...(type.comment.includes("Each is a bit") ? ["[Flags]"] : []),
        ...block(`public enum ${nameOf(type.name)}${isNarrow ? " : ushort" : ""}`, members),
    ];
}

function fieldSource(owner, field) {
    const key = `${owner.name}.${field.name}`;
    const [shown, hidden] = [pascalCase(field.name), camelCase(field.name)];
    const type = typeOf({ ...field, type: narrowEnumOf(field) ?? field.type });
    const typed = owner.isMutable ? type : `readonly ${type}`;
    if (owner.isInternal) return [`public ${typed} ${shown};`];
    if (field.name === "stamp") return [`private readonly ${type} stamp;`];
    if (PRIVATE.includes(key)) return [`private ${typed} ${hidden};`];
    if (field.type !== "bool") return [...summary(key, field), `public ${typed} ${shown};`];
    const accessors = owner.isMutable
        ? `{ readonly get => ${hidden} != 0; set => ${hidden} = Native.Bool(value); }`
        : `=> ${hidden} != 0;`;
    return [`private ${typed} ${hidden};`, ...summary(key, field), `public bool ${shown} ${accessors}`];
}

function structSource(type) {
    const isInternal = nameOf(type.name).startsWith("Native");
    const isMutable = MUTABLE.includes(type.name) || type.fields.some(({ name }) => name === "stamp");
    const isUnsafe = type.fields.some((field) => typeOf(field).endsWith("*"));
    const modifiers = [isInternal ? "internal" : "public", !isMutable && "readonly", isUnsafe && "unsafe", "partial"];
    const fields = type.fields.flatMap((field) => fieldSource({ ...type, isInternal, isMutable }, field));
    return [
        ...(isInternal ? [] : summary(type.name, type)),
        "[StructLayout(LayoutKind.Sequential)]",
        ...block(`${modifiers.filter(Boolean).join(" ")} struct ${nameOf(type.name)}`, fields),
    ];
}

// A pointer with a plural name, beside a length, is an array. Any other is one value that goes in, out or both ways.
function parameterType(owner, parameter) {
    const type = PARAMETERS[`${owner.name}.${parameter.name}`] ?? typeOf(parameter);
    const isArray = /(s|ii)$/.test(parameter.name) && owner.parameters.some((other) => other.type === "size_t");
    if (!type.endsWith("*") || isArray) return type;
    const direction = parameter.isConst ? "in" : parameter.type === "espy_canvas *" ? "ref" : "out";
    return `${direction} ${typeOf({ type: parameter.type.slice(0, -2) })}`;
}

function functionSource(func) {
    const parameters = func.parameters.map((each) => `${parameterType(func, each)} ${camelCase(each.name)}`);
    const declaration = `public static extern ${typeOf({ type: func.result })} ${func.name}(${parameters.join(", ")});`;
    const [first, ...rest] = wrap(declaration.split(/(?<=,) /), WIDTH);
    return ["[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]", first, ...indent(rest)];
}

function write(name, declarations) {
    const lines = [
        "// <auto-generated>From the C headers, by bindings/dotnet/generate.sh.</auto-generated>",
        "using System;",
        "using System.Runtime.InteropServices;",
        "",
        ...block("namespace Espy", spaced(declarations)),
    ];
    writeFileSync(join(folder, `${name}.g.cs`), `${lines.join("\n")}\n`);
}

const constantsOf = (owner) => constants.filter((each) => constantOwner(each) === owner).flatMap(constantSource);
const bound = functions.filter(({ name }) => !UNBOUND.test(name));

write("Constants", [
    [
        '/// <summary>The bounds on input. A call that passes one throws <see cref="EspyException"/>.</summary>',
        ...block("public static class Limits", constantsOf("Limits")),
    ],
    block("public sealed partial class World", constantsOf("World")),
]);
write("Enums", enums.map(enumSource));
write("Structs", structs.map(structSource));
write("Functions", [block("internal static unsafe partial class Native", bound.flatMap(functionSource))]);
