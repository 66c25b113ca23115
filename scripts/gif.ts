import gifenc from 'gifenc';
import { PNG } from 'pngjs';

export interface GifFrame {
  png: Buffer;
  milliseconds: number;
}

const TRANSPARENT = 255;

/** Each frame holds only the pixels that differ from the one before, which keeps a calm animation small. */
export function encodeGif(frames: GifFrame[]): Uint8Array {
  const pixelsOf = ({ png }: GifFrame): Uint8Array => new Uint8Array(PNG.sync.read(png).data);
  const { width, height } = PNG.sync.read(frames[0]!.png);
  const samples = [0.2, 0.5, 0.95].map((at) => pixelsOf(frames[Math.floor(at * frames.length)]!));
  const palette = gifenc.quantize(new Uint8Array(Buffer.concat(samples)), TRANSPARENT);
  const table = [...palette, ...new Array<number[]>(256 - palette.length).fill([0, 0, 0])];

  const gif = gifenc.GIFEncoder();
  let before: Uint8Array | undefined;
  for (const frame of frames) {
    const colours = gifenc.applyPalette(pixelsOf(frame), palette);
    const changes = colours.map((colour, pixel) => (colour === before?.[pixel] ? TRANSPARENT : colour));
    const options = { delay: frame.milliseconds, transparent: true, transparentIndex: TRANSPARENT, dispose: 1 };
    gif.writeFrame(changes, width, height, before ? options : { ...options, palette: table });
    before = colours;
  }
  gif.finish();
  return gif.bytes();
}
