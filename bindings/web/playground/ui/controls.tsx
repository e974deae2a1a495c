// The small controls that panels are made of.
import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

interface IconButtonProps {
    icon: LucideIcon;
    label: string;
    onClick(): void;
    /** Show the label beside the icon, where there is room. */
    worded?: boolean;
    pressed?: boolean;
    disabled?: boolean;
    primary?: boolean;
}

export function IconButton({
    icon: Icon,
    label,
    onClick,
    worded,
    pressed,
    disabled,
    primary,
}: IconButtonProps): JSX.Element {
    return (
        <button
            type="button"
            class={primary ? "primary" : ""}
            title={label}
            aria-label={label}
            aria-pressed={pressed}
            disabled={disabled}
            onClick={onClick}
        >
            <Icon size={16} aria-hidden />
            {worded && <span class="word">{label}</span>}
        </button>
    );
}

interface Field<T> {
    label: string;
    value: T;
    onChange(value: T): void;
}

/** Keeps what is typed until Enter or blur, since the page redraws meanwhile. */
export function TypedInput({
    label,
    value,
    onChange,
    ...rest
}: Field<string> & { class?: string; id?: string; placeholder?: string; inputMode?: "decimal" }): JSX.Element {
    const [draft, setDraft] = useState<string | null>(null);
    // The browser blurs a box as the page removes it, which must not give its text to a panel that is going.
    const pending = useRef<string | null>(null);
    const hold = (text: string | null): void => {
        pending.current = text;
        setDraft(text);
    };
    useLayoutEffect(() => () => hold(null), []);

    const commit = (): void => {
        const text = pending.current;
        hold(null);
        if (text !== null && text !== value) onChange(text);
    };
    return (
        <input
            {...rest}
            aria-label={label}
            spellcheck={false}
            value={draft ?? value}
            onInput={(event) => hold(event.currentTarget.value)}
            onBlur={commit}
            onKeyDown={(event) => event.key === "Enter" && commit()}
        />
    );
}

interface SliderProps extends Field<number> {
    min: number;
    max: number;
    step: number;
    unit?: string;
    help: string;
}

/** The slider covers the usual values, and the box beside it takes any. */
export function Slider({ label, value, onChange, unit, help, ...span }: SliderProps): JSX.Element {
    const id = useId();
    const filled = Math.min(Math.max((value - span.min) / (span.max - span.min), 0), 1);
    return (
        <div class="field slider" title={help}>
            <label for={id}>{label}</label>
            <input
                id={id}
                type="range"
                {...span}
                value={value}
                style={{ "--filled": filled }}
                onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
            />
            <span class="amount">
                <TypedInput
                    label={`${label} value`}
                    inputMode="decimal"
                    value={String(Number(value.toPrecision(6)))}
                    onChange={(text) => onChange(text.trim() ? Number(text) : value)}
                />
                <span>{unit}</span>
            </span>
        </div>
    );
}

export function Switch({ label, value, onChange }: Field<boolean>): JSX.Element {
    return (
        <input
            type="checkbox"
            class="switch"
            title={label}
            aria-label={label}
            checked={value}
            onChange={(event) => onChange(event.currentTarget.checked)}
        />
    );
}

export function Select({
    label,
    help,
    value,
    onChange,
    labels,
}: Field<string> & { help: string; labels: Record<string, string> }): JSX.Element {
    return (
        <label class="field" title={help}>
            <span>{label}</span>
            <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
                {Object.entries(labels).map(([choice, text]) => (
                    <option key={choice} value={choice}>
                        {text}
                    </option>
                ))}
            </select>
        </label>
    );
}

/** Layer names to pick from. A mask may also be "all", which is no list; a thing's own layers may gain a new name. */
export function LayerPicker({
    label,
    value,
    onChange,
    known,
    mask,
}: Field<string[] | undefined> & { known: string[]; mask?: boolean }): JSX.Element {
    const chosen = value ?? [];
    const flip = (name: string): void =>
        onChange(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);
    return (
        <div class="field">
            <span>{label}</span>
            <fieldset class="chips" aria-label={label}>
                {mask && (
                    <button type="button" aria-pressed={!value} onClick={() => onChange(value ? undefined : [])}>
                        All
                    </button>
                )}
                {known.map((name) => (
                    <button key={name} type="button" aria-pressed={chosen.includes(name)} onClick={() => flip(name)}>
                        {name}
                    </button>
                ))}
                {!mask && <TypedInput label="New layer" placeholder="+ new" value="" onChange={flip} />}
            </fieldset>
        </div>
    );
}
