import { type Call, defineCommand, type Spec, type Word } from "../../specs/spec.ts";

/** These tools read protocols, coders, lists and patterns out of a file's name. */
function useMedia(call: Call, word: Word, role: "read" | "replace"): void {
  if (/^(-|pipe:\d?|null:|info:)$/.test(word.text)) return;
  if (/^[\w+-]+:|^[@|]|[*[]|\.(m3u8?|ffconcat|msl|mvg)$/i.test(word.text))
    call.unknown("uses a source that is not a plain file", word);
  else call.use(word, role);
}

const PLAIN_FILTER =
  /^ *(\[[\w:]+\])*(scale|fps|crop|pad|format|setpts|split|palettegen|paletteuse|transpose|[hv]flip|volume|overlay|[hv]stack)(=[\w:=.*/+()-]*)?(\[\w+\])*$/;

const ffmpeg = defineCommand({
  names: "ffmpeg ffprobe",
  style: "single-dash",
  options: `-y -n -an -vn -sn -hide_banner -nostdin -nostats -shortest -version -show_format -show_streams -count_frames
    -i= -v|-loglevel= -f= -ss= -t= -to= -r= -s= -c= -c:v= -c:a= -vcodec= -acodec= -b:v= -b:a= -q:v= -ar= -ac= -crf=
    -preset= -pix_fmt= -movflags= -map= -loop= -framerate= -frames:v|-vframes= -threads= -show_entries=
    -select_streams= -of|-print_format= -vf|-af|-filter:v|-filter:a|-filter_complex|-lavfi=`,
  effects(call) {
    for (const input of call.values("-i")) useMedia(call, input, "read");
    for (const file of call.operands) useMedia(call, file, call.program === "ffprobe" ? "read" : "replace");
    const plainFormat = /^(null|mp4|mp3|wav|gif|webm|matroska|image2|rawvideo|s16le)$/;
    const odd =
      call
        .values("-vf")
        .find((word) => !word.literal || !word.text.split(/[,;]/).every((filter) => PLAIN_FILTER.test(filter))) ??
      call.values("-f").find((word) => !plainFormat.test(word.text));
    if (odd) call.unknown("uses a filter or format that may open files or devices", odd);
  },
  examples: {
    "ffmpeg -y -i a.mov -vf scale=640:-1,fps=10 b.gif": ["read a.mov", "write:replace b.gif"],
    "ffmpeg -i a.mov rtmp://example.com/live": ["read a.mov", "unknown"],
    "ffprobe -v error -show_format a.mov": ["read a.mov"],
  },
});

const magick = defineCommand({
  names: "magick convert identify mogrify",
  style: "single-dash",
  options: `-strip -trim -flatten -append -flip -flop -negate -verbose -auto-orient -version -resize= -thumbnail= -crop=
    -extent= -gravity= -quality= -density= -background= -rotate= -alpha= -colorspace= -depth= -delay= -loop= -format=`,
  effects(call) {
    const named = call.program === "magick" && /^(identify|convert|mogrify)$/.test(call.operands[0]?.text ?? "");
    const tool = named ? call.operands[0]?.text : call.program;
    const files = call.operands.slice(named ? 1 : 0).filter((word) => word.text !== "+repage");
    const format = call.value("-format");
    if (format && (tool === "mogrify" || !format.literal || format.text.startsWith("@"))) {
      call.unknown("names files through a format", format);
    }
    for (const [index, file] of files.entries()) {
      const written = tool === "mogrify" || (tool !== "identify" && index === files.length - 1);
      if (file.text.startsWith("+")) call.unknown("uses an option that is not known", file);
      else useMedia(call, file, written ? "replace" : "read");
    }
  },
  examples: {
    "magick a.png -resize 50% b.png": ["read a.png", "write:replace b.png"],
    "magick identify a.png": ["read a.png"],
    "convert text:.env b.png": ["unknown", "write:replace b.png"],
  },
});

export const media: readonly Spec[] = [
  ffmpeg,
  magick,
  defineCommand({
    names: "pdftotext pdfinfo",
    style: "single-dash",
    options: "-layout -raw -nopgbrk -q -meta -f= -l= -enc=",
    effects(call) {
      const [input, output] = call.operands;
      if (!input) return;
      call.use(input, "read");
      if (call.program === "pdfinfo") return;
      call.use(output ?? (input.literal ? `${input.text.replace(/\.pdf$/i, "")}.txt` : input), "replace");
    },
    examples: { "pdftotext -layout a.pdf -": ["read a.pdf"], "pdftotext a.pdf": ["read a.pdf", "write:replace a.txt"] },
  }),
  defineCommand({
    names: "dot neato fdp circo",
    options: "-T= -K= -G= -N= -E= -V -v -o=replace",
    operands: "read",
    examples: { "dot -Tsvg a.dot -o a.svg": ["read a.dot", "write:replace a.svg"] },
  }),
  defineCommand({
    names: "pandoc",
    options: `-f|--from= -t|--to= -s|--standalone --toc --wrap= -N|--number-sections -o|--output=replace
      --template=read --reference-doc=read -L|--lua-filter=read! -F|--filter=! --pdf-engine=!`,
    effects(call) {
      for (const input of call.operands) useMedia(call, input, "read");
      const script = [...call.values("-f"), ...call.values("-t")].find(
        (word) => !word.literal || word.text.includes(".lua"),
      );
      if (script) call.unknown("runs a custom reader or writer", script);
    },
    examples: {
      "pandoc a.md -o a.html": ["read a.md", "write:replace a.html"],
      "pandoc -F x a.md": ["read a.md", "unknown"],
    },
  }),
];
