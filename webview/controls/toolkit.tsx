// The only module that knows the toolkit. It is archived upstream, so replacing it means rewriting this file alone.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon';

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeTextField(),
);

/** Its options are slow to make, and a table may have thousands of columns. */
const MAX_TOOLKIT_OPTIONS = 200;

const element = (name: string, props: object, ...children: ComponentChildren[]) =>
  h(`vscode-${name}`, props, ...children);

interface Pressable {
  onPress: (event: MouseEvent) => void;
  disabled?: boolean;
}

export function Button({
  primary,
  onPress,
  disabled,
  children,
}: Pressable & { primary?: boolean; children: ComponentChildren }) {
  return element(
    'button',
    { appearance: primary ? 'primary' : 'secondary', disabled, onClick: disabled ? undefined : onPress },
    children,
  );
}

export function IconButton({ icon, label, onPress, disabled }: Pressable & { icon: IconName; label: string }) {
  return (
    <span class="icon-button" title={label}>
      {element(
        'button',
        // Its own icon style names every button "Icon Button", and a label on the host is not valid ARIA.
        { appearance: 'secondary', disabled, onClick: disabled ? undefined : onPress },
        <Icon name={icon} />,
        <span class="visually-hidden">{label}</span>,
      )}
    </span>
  );
}

interface Field<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function Dropdown<Value>({
  label,
  value,
  onChange,
  options,
  above,
}: Field<Value> & { options: [Value, string][]; above?: boolean }) {
  const chosen = options.findIndex(([option]) => option === value);
  const changed = (event: Event): void => {
    const picked = Number((event.currentTarget as HTMLSelectElement).value);
    if (picked !== chosen) onChange(options[picked]![0]);
  };
  if (options.length > MAX_TOOLKIT_OPTIONS) {
    return (
      <select aria-label={label} value={chosen} onChange={changed}>
        {options.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    );
  }
  return element(
    'dropdown',
    {
      // It loses its selection when its options change, so then it is made anew.
      key: JSON.stringify(options),
      'aria-label': label,
      title: label,
      position: above ? 'above' : 'below',
      'current-value': String(chosen),
      onChange: changed,
    },
    options.map(([, text], index) => element('option', { value: String(index), selected: index === chosen }, text)),
  );
}

export function Checkbox({ label, value, onChange, disabled }: Field<boolean> & { disabled?: boolean }) {
  const changed = (event: Event): void => {
    // It also reports the changes that we make.
    if ((event.currentTarget as HTMLInputElement).checked !== value) onChange(!value);
  };
  return element('checkbox', { checked: value, disabled, onChange: changed }, label);
}

export function TextField({
  label,
  value,
  onChange,
  placeholder = label,
  onCommitOnly,
}: Field<string> & { placeholder?: string; onCommitOnly?: boolean }) {
  const changed = (event: Event): void => onChange((event.currentTarget as HTMLInputElement).value);
  return element(
    'text-field',
    { class: 'text-field', value, placeholder, [onCommitOnly ? 'onChange' : 'onInput']: changed },
    <span class="visually-hidden">{label}</span>,
  );
}
