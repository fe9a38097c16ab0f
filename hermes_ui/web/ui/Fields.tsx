// Plain <input>, <textarea> and <select> are styled already; these add labels and behaviour.
import { type LucideIcon, Search } from "lucide-react";
import { cloneElement, type InputHTMLAttributes, type ReactElement, type ReactNode, useId } from "react";
import { t } from "../lib";

/** The attributes of a field whose text a phone must not capitalise, complete or correct. */
export const VERBATIM = { autoCapitalize: "off", autoComplete: "off", spellCheck: false } as const;

/** Labels its one child, which must accept `id`: an input, a textarea or a Select. */
export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactElement }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, "aria-describedby": hint ? `${id}hint` : undefined })}
      {hint && <small id={`${id}hint`}>{hint}</small>}
    </div>
  );
}

export interface Option<Value extends string> {
  value: Value;
  label: string;
  icon?: LucideIcon;
  /** Shown after the label of a tab, such as a count. */
  extra?: ReactNode;
}

interface Choice<Value extends string> {
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
  /** The accessible name. A Select inside a Field needs none. */
  label?: string;
}

export function Select<Value extends string>(props: Choice<Value> & { id?: string; disabled?: boolean }) {
  const { options, onChange, label, ...rest } = props;
  return (
    <select className="select" aria-label={label} {...rest} onChange={(event) => onChange(event.target.value as Value)}>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

const optionContent = (option: Option<string>) => (
  <>
    {option.icon && <option.icon size="1.1em" />}
    {option.label}
    {option.extra}
  </>
);

/** Chooses which content is shown. */
export function Tabs<Value extends string>({ value, options, onChange, label }: Choice<Value>) {
  function step(list: HTMLElement, key: string) {
    const index =
      options.findIndex((option) => option.value === value) + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? NaN);
    const next = options[index];
    if (!next) return;
    onChange(next.value);
    (list.children[index] as HTMLElement).focus();
  }
  return (
    <div className="tabs" role="tablist" aria-label={label} onKeyDown={(event) => step(event.currentTarget, event.key)}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          role="tab"
          aria-selected={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {optionContent(option)}
        </button>
      ))}
    </div>
  );
}

/** Chooses one of a few values. Each is a button with `aria-pressed`. */
export function Segmented<Value extends string>({ value, options, onChange, label }: Choice<Value>) {
  return (
    <fieldset className="segmented" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {optionContent(option)}
        </button>
      ))}
    </fieldset>
  );
}

interface SwitchProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  label: string;
  hint?: ReactNode;
  disabled?: boolean;
  /** Shows only the switch, as in a row of a list. */
  bare?: boolean;
}

export function Switch({ checked, onChange, label, hint, disabled, bare }: SwitchProps) {
  return (
    <label className="switch">
      {!bare && (
        <span className="grow">
          {label}
          {hint && <small>{hint}</small>}
        </span>
      )}
      <input
        type="checkbox"
        role="switch"
        aria-label={label}
        aria-checked={checked}
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
    </label>
  );
}

interface SearchProps extends Omit<InputHTMLAttributes<HTMLInputElement>, "onChange"> {
  value: string;
  onChange: (value: string) => void;
  /** The placeholder and accessible name. */
  label?: string;
}

export function SearchBox({ onChange, label = t("Search"), ...rest }: SearchProps) {
  return (
    <label className="search">
      <Search size="1.1em" />
      <input
        type="search"
        autoComplete="off"
        aria-label={label}
        placeholder={label}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </label>
  );
}

/** An input that offers values and takes any other. */
export function Combo({
  offers,
  ...rest
}: InputHTMLAttributes<HTMLInputElement> & { offers: { value: string; label?: string }[] }) {
  const list = useId();
  return (
    <>
      <input list={list} required {...VERBATIM} {...rest} />
      <datalist id={list}>
        {offers.map((offer) => (
          <option key={offer.value} {...offer} />
        ))}
      </datalist>
    </>
  );
}
