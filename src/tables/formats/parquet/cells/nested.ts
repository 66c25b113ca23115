import type { Cell } from '../../../../join/keys/keys';
import type { Field } from '../schema';
import { joinItems, memberJson, scalarJson, textOf } from './json';
import type { LeafReader } from './leafReader';
import { TextBuffer } from './textBuffer';
import { variantJson } from './variant';

const unquoted = (json: string): string => (json.startsWith('"') ? (JSON.parse(json) as string) : json);

/** Puts lists, maps, structs and variants together again from their leaves, as JSON. */
export class NestedReader {
  private readonly scratch = new TextBuffer();

  /** The readers are in the order of the column's leaves. */
  constructor(
    private readonly column: Field,
    private readonly readers: LeafReader[],
  ) {}

  nextCell(): Cell {
    if (this.readers.some(({ repetition }) => repetition > 0)) throw new Error('the parts of a column disagree');
    const json = this.json(this.column);
    return json === 'null' ? null : unquoted(json);
  }

  private json(field: Field): string {
    if (this.passIfBelow(field.definition, field)) return 'null';
    switch (field.shape) {
      case 'value':
        return scalarJson(this.text(field), field.leaves[0]!.type);
      case 'list':
        return `[${joinItems(this.items(field, () => this.json(field.item)))}]`;
      case 'map': {
        const { key, value } = field;
        const entry = () => memberJson(unquoted(this.json(key)), value ? this.json(value) : 'null');
        return `{${joinItems(this.items(field, entry))}}`;
      }
      case 'struct':
        return `{${joinItems(field.fields.map((member) => memberJson(member.name, this.json(member))))}}`;
      case 'variant':
        return this.variant(field, this.bytes(memberOf(field, 'metadata')) ?? Buffer.alloc(0)) ?? 'null';
    }
  }

  /** A variant is in binary in `value`, or shredded into columns in `typed_value`. An object may be partly both. */
  private variant(group: Field, metadata: Buffer): string | undefined {
    const value = this.bytes(memberOf(group, 'value'));
    const binary = value && variantJson(value, metadata);
    const typed = memberOf(group, 'typed_value');
    if (!typed || this.passIfBelow(typed.definition, typed)) return binary;
    if (typed.shape === 'list') {
      return `[${joinItems(this.items(typed, () => this.variant(typed.item, metadata) ?? 'null'))}]`;
    }
    if (typed.shape !== 'struct') return this.json(typed);
    const members = typed.fields.flatMap((member) => {
      const json = this.variant(member, metadata);
      return json === undefined ? [] : [memberJson(member.name, json)];
    });
    const others = binary?.startsWith('{"') ? [binary.slice(1, -1)] : [];
    return `{${joinItems([...others, ...members])}}`;
  }

  private *items(list: Field, readItem: () => string): Generator<string> {
    if (this.passIfBelow(list.definition + 1, list)) return;
    do yield readItem();
    while (this.readerOf(list).repetition > list.repetition);
  }

  /** What is NULL or empty still has one entry in each of its leaves. */
  private passIfBelow(definition: number, field: Field): boolean {
    if (this.readerOf(field).definition >= definition) return false;
    for (let leaf = 0; leaf < field.leaves.length; leaf++) this.readerOf(field, leaf).pass();
    return true;
  }

  private bytes(field?: Field): Buffer | undefined {
    return !field || this.passIfBelow(field.definition, field) ? undefined : Buffer.from(this.text(field), 'hex');
  }

  private text(field: Field): string {
    this.scratch.length = 0;
    this.readerOf(field).take(this.scratch);
    return textOf(this.scratch.content);
  }

  private readerOf({ leaves }: Field, leaf = 0): LeafReader {
    return this.readers[leaves[leaf]!.index - this.column.leaves[0]!.index]!;
  }
}

const memberOf = (group: Field, name: string): Field | undefined =>
  'fields' in group ? group.fields.find((member) => member.name === name) : undefined;
