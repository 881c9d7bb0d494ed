// The television. The picture is enlarged by a whole number to at least the size at which it is
// shown, and the browser shrinks the rest of the way, so pixels are sharp and even at any size.

const WIDTH = 384;
const HEIGHT = 288;
const COLUMNS = 40;
const ROWS = 25;
const CELL = 8;
const LEFT_BORDER = (WIDTH - COLUMNS * CELL) / 2;
const TOP_BORDER = (HEIGHT - ROWS * CELL) / 2;
const LARGEST_SCALE = 8;

export interface Cell {
  column: number;
  row: number;
}

export class Display {
  private readonly picture = new OffscreenCanvas(WIDTH, HEIGHT);

  constructor(private readonly canvas: HTMLCanvasElement) {
    new ResizeObserver(() => this.paint()).observe(canvas);
  }

  show(rgba: Uint8Array<ArrayBuffer>): void {
    const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
    this.picture.getContext("2d")?.putImageData(new ImageData(pixels, WIDTH), 0, 0);
    this.paint();
  }

  /** The character cell under a point of the window, if the point is inside the border. */
  cellAt(x: number, y: number): Cell | undefined {
    const box = this.canvas.getBoundingClientRect();
    const column = Math.floor((((x - box.left) * WIDTH) / box.width - LEFT_BORDER) / CELL);
    const row = Math.floor((((y - box.top) * HEIGHT) / box.height - TOP_BORDER) / CELL);
    return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS ? { column, row } : undefined;
  }

  /** Lays an element over a cell. */
  static cover(element: HTMLElement, { column, row }: Cell): void {
    element.style.left = `${(100 * (LEFT_BORDER + column * CELL)) / WIDTH}%`;
    element.style.top = `${(100 * (TOP_BORDER + row * CELL)) / HEIGHT}%`;
    element.style.width = `${(100 * CELL) / WIDTH}%`;
  }

  private paint(): void {
    const wanted = Math.ceil((this.canvas.clientWidth * devicePixelRatio) / WIDTH);
    const scale = Math.min(Math.max(wanted, 1), LARGEST_SCALE);
    if (this.canvas.width !== WIDTH * scale) {
      this.canvas.width = WIDTH * scale;
      this.canvas.height = HEIGHT * scale;
    }
    const context = this.canvas.getContext("2d", { alpha: false });
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.picture, 0, 0, this.canvas.width, this.canvas.height);
  }
}
