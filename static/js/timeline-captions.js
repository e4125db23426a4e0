// Names as many of the timeline's circles as have room, the most important first.
const HEIGHT = 16;
const ruler = document.createElement("canvas").getContext("2d");

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

// `texts` has one for each circle, and the circles come in falling order of importance.
// `stretch` is how much wider and taller than on screen the chart will be drawn.
export function captions(chart, texts, stretch = { x: 1, y: 1 }) {
  const { xaxis, yaxis } = chart._fullLayout;
  const { x, y, marker } = chart.data[0];
  const style = getComputedStyle(chart);
  const width = xaxis._length * stretch.x;
  ruler.font = `12px ${style.fontFamily}`;
  const taken = [];
  const placed = [];
  let hidden = 0;
  for (let i = 0; i < x.length && hidden < 80; i++) {
    const across = xaxis.c2p(x[i]) * stretch.x;
    const down = yaxis.c2p(y[i]) * stretch.y;
    if (across < 0 || across > width) continue;
    const radius = marker.size[i] / 2;
    const half = ruler.measureText(texts[i]).width / 2 + 4;
    const middle = Math.max(half, Math.min(across, width - half));
    const box = { left: middle - half, right: middle + half, top: down - radius - HEIGHT, bottom: down - radius };
    if (taken.some((other) => overlap(box, other))) hidden++;
    else {
      taken.push(box);
      placed.push({
        x: x[i], y: Math.log10(y[i]), text: texts[i], showarrow: false, borderpad: 0,
        xshift: middle - across, yshift: radius, yanchor: "bottom", font: { color: style.color, size: 12 },
      });
    }
    taken.push({ left: across - radius, right: across + radius, top: down - radius, bottom: down + radius });
  }
  return placed;
}
