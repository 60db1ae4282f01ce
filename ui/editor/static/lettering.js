// Making typed text look like the slide's own, and hiding the drawn text under it.

const SAMPLE_SIZE = 24;
const MID_BRIGHTNESS = 140;

/** Put an element over a box of the slide. Lengths are design points. */
export function place(target, [x, y, width, height], drawing) {
  const across = (length) => `${(100 * length) / drawing.width}%`;
  const down = (length) => `${(100 * length) / drawing.height}%`;
  Object.assign(target.style, { left: across(x), top: down(y), width: across(width), minHeight: down(height) });
  return target;
}

export function letter(target, field, drawing, image) {
  const { size, colour, font, is_bold, align, line_height } = field.lettering;
  const [red, green, blue] = groundOf(field.box, drawing, image);
  const isDark = 0.3 * red + 0.6 * green + 0.1 * blue < MID_BRIGHTNESS;
  target.style.setProperty("--size", `${(100 * size) / drawing.width}cqw`);
  Object.assign(target.style, {
    background: `rgb(${red} ${green} ${blue})`,
    color: colour || (isDark ? "white" : "black"),
    fontFamily: font,
    fontWeight: is_bold ? 700 : 400,
    lineHeight: line_height,
    textAlign: align,
  });
  return place(target, field.box, drawing);
}

/** The commonest colour in a box of the picture. */
function groundOf([x, y, width, height], drawing, image) {
  const canvas = new OffscreenCanvas(SAMPLE_SIZE, SAMPLE_SIZE).getContext("2d");
  canvas.fillStyle = "white";
  canvas.fillRect(0, 0, SAMPLE_SIZE, SAMPLE_SIZE);
  canvas.scale(SAMPLE_SIZE / width, SAMPLE_SIZE / height);
  canvas.drawImage(image, -x, -y, drawing.width, drawing.height);
  // The drawn text rarely reaches the edges, so only they are counted.
  const edges = [0, SAMPLE_SIZE - 1].flatMap((offset) => [
    ...canvas.getImageData(0, offset, SAMPLE_SIZE, 1).data,
    ...canvas.getImageData(offset, 0, 1, SAMPLE_SIZE).data,
  ]);
  const counts = new Map();
  for (let start = 0; start < edges.length; start += 4) {
    const colour = edges.slice(start, start + 3).join();
    counts.set(colour, (counts.get(colour) ?? 0) + 1);
  }
  const [commonest] = [...counts].reduce((best, other) => (other[1] > best[1] ? other : best));
  return commonest.split(",").map(Number);
}
