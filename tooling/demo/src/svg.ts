import { visibleWidth } from "@earendil-works/pi-tui";

interface Pen {
  readonly fill?: string;
  readonly background?: string;
  readonly bold?: boolean;
}

const CELL = { width: 9, height: 20 };
const MARGIN = 18;
const PAGE = { background: "#1b1714", text: "#ece4dc" };
const FONT = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
/** Drawn as shapes, since fonts leave gaps between them. The values are their thickness. */
const RULES: Readonly<Record<string, number>> = { "─": 1, "━": 2 };

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Applies the codes of one colour sequence. Pi sends true colour here, so palettes do not arise. */
function restyle(pen: Pen, [code, ...rest]: readonly number[]): Pen {
  if (code === undefined) return pen;
  if (code === 38 || code === 48) {
    const colour = `#${Buffer.from(rest.slice(1, 4)).toString("hex")}`;
    return restyle({ ...pen, [code === 38 ? "fill" : "background"]: colour }, rest.slice(4));
  }
  const changes: Readonly<Record<number, Pen>> = {
    1: { bold: true },
    22: { bold: false },
    39: { fill: undefined },
    49: { background: undefined },
  };
  return restyle(code === 0 ? {} : { ...pen, ...changes[code] }, rest);
}

function shapesOf(text: string, column: number, row: number, { fill = PAGE.text, background, bold }: Pen): string[] {
  const xAt = (index: number) => MARGIN + (column + visibleWidth(text.slice(0, index))) * CELL.width;
  const y = MARGIN + row * CELL.height;
  const box = (x: number, top: number, width: number, height: number, colour: string) =>
    `<rect x="${x}" y="${top}" width="${width}" height="${height}" fill="${colour}"/>`;
  // Each word is placed by itself, so the columns hold in any font.
  const words = Array.from(text.matchAll(/─+|━+|[^\s─━]+/g), ({ 0: word, index }) => {
    const [x, width, thickness] = [xAt(index), visibleWidth(word) * CELL.width, RULES[word.charAt(0)]];
    if (thickness) return box(x, y + CELL.height / 2, width, thickness, fill);
    const weight = bold ? ' font-weight="bold"' : "";
    return `<text x="${x}" y="${y + 15}" textLength="${width}" fill="${fill}"${weight}>${escaped(word)}</text>`;
  });
  return background ? [box(xAt(0), y, visibleWidth(text) * CELL.width, CELL.height, background), ...words] : words;
}

/** Draws the output of `tmux capture-pane -e`. */
export function svgOf(capture: string, columns: number, title: string): string {
  const lines = capture.replace(/\n$/, "").split("\n");
  let pen: Pen = {};
  const rows = lines.map((line, row) => {
    let column = 0;
    return `m${line}`.split("\x1b[").flatMap((part, index) => {
      const [codes, text] = [part.slice(0, part.indexOf("m")), part.slice(part.indexOf("m") + 1)];
      if (index > 0) pen = restyle(pen, codes.split(";").map(Number));
      const start = column;
      column += visibleWidth(text);
      return text === "" ? [] : shapesOf(text, start, row, pen);
    });
  });
  const [width, height] = [columns * CELL.width + 2 * MARGIN, lines.length * CELL.height + 2 * MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}" font-size="15">`,
    `<title>${escaped(title)}</title>`,
    `<rect width="${width}" height="${height}" rx="10" fill="${PAGE.background}"/>`,
    ...rows.map((shapes) => shapes.join("")).filter(Boolean),
    "</svg>\n",
  ].join("\n");
}
