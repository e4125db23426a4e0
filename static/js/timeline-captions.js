// Names as many of the timeline's circles as have room, the most important first.
const HEIGHT = 16;
const MOST_TRIED = 120;
const ruler = document.createElement("canvas").getContext("2d");

const boxAround = (x, y, halfWidth, halfHeight) => ({ x, y, halfWidth, halfHeight });
const overlap = (a, b) => Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

// Above the circle, to its right, or to its left.
function places({ x, y, halfWidth: radius }, half, width) {
  const above = [Math.max(half, Math.min(x, width - half)), y - radius - HEIGHT / 2];
  return [above, [x + radius + half, y], [x - radius - half, y]]
    .filter(([middle]) => middle >= half && middle <= width - half)
    .map((centre) => boxAround(...centre, half - 0.1, HEIGHT / 2 - 0.1));
}

// `texts` has one for each circle, and the circles come in falling order of importance.
// `stretch` is how much wider and taller than on screen the chart will be drawn.
export function captions(chart, texts, stretch = { x: 1, y: 1 }) {
  const { xaxis, yaxis, paper_bgcolor: bgcolor } = chart._fullLayout;
  const { x, y, marker } = chart.data[0];
  const { color, fontFamily } = getComputedStyle(chart);
  const width = xaxis._length * stretch.x;
  ruler.font = `12px ${fontFamily}`;
  const circles = x
    .map((_, i) => ({ i, ...boxAround(xaxis.c2p(x[i]) * stretch.x, yaxis.c2p(y[i]) * stretch.y, marker.size[i] / 2, marker.size[i] / 2) }))
    .filter((circle) => circle.x >= 0 && circle.x <= width);
  const taken = [...circles];
  return circles.slice(0, MOST_TRIED).flatMap((circle) => {
    const { i } = circle;
    const half = ruler.measureText(texts[i]).width / 2 + 4;
    const box = places(circle, half, width).find((place) => !taken.some((other) => overlap(place, other)));
    if (!box) return [];
    taken.push(box);
    const shift = { xshift: box.x - circle.x, yshift: circle.y - box.y, xanchor: "center", yanchor: "middle" };
    return { x: x[i], y: Math.log10(y[i]), text: texts[i], showarrow: false, borderpad: 0, borderwidth: 0, bgcolor, font: { color, size: 12 }, ...shift };
  });
}
