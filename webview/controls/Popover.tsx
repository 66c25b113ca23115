import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

const EDGE = 8;

interface Props {
  label: string;
  trigger: (toggle: () => void) => ComponentChildren;
  children: (close: () => void) => ComponentChildren;
}

/** A small dialog under its trigger. The browser closes it on Escape or a click elsewhere. */
export function Popover({ label, trigger, children }: Props) {
  const anchor = useRef<HTMLSpanElement>(null);
  const dialog = useRef<HTMLDivElement>(null);
  const openAtPress = useRef(false);
  const [isOpen, setOpen] = useState(false);
  const close = (): void => dialog.current?.hidePopover();

  useLayoutEffect(() => {
    if (!isOpen || !anchor.current || !dialog.current) return;
    const { left, bottom } = anchor.current.getBoundingClientRect();
    const { style, offsetWidth } = dialog.current;
    style.left = `${Math.max(EDGE, Math.min(left, innerWidth - offsetWidth - EDGE))}px`;
    style.top = `${bottom + 4}px`;
    style.maxHeight = `${innerHeight - bottom - 4 - EDGE}px`;
  });

  const toggle = (): void => {
    // A press on the trigger has already closed it, and must not open it again.
    if (!openAtPress.current) dialog.current?.togglePopover();
    openAtPress.current = false;
  };

  return (
    <>
      <span class="anchor" ref={anchor} onPointerDown={() => (openAtPress.current = isOpen)}>
        {trigger(toggle)}
      </span>
      <div
        class="popover"
        popover="auto"
        role="dialog"
        aria-label={label}
        ref={dialog}
        onBeforeToggle={(event) => setOpen(event.newState === 'open')}
      >
        {isOpen && children(close)}
      </div>
    </>
  );
}
