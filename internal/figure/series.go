package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	ink      = color.NRGBA{0x22, 0x22, 0x22, 0xff}
	faintInk = color.NRGBA{0x60, 0x60, 0x60, 0xff}
	gridInk  = color.NRGBA{0xe6, 0xe6, 0xe6, 0xff}
	paper    = color.White

	// Okabe and Ito's palette, without its yellow, in an order that alternates dark and light.
	palette = []color.NRGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xd5, 0x5e, 0x00, 0xff},
		{0x56, 0xb4, 0xe9, 0xff}, {0x33, 0x33, 0x33, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	}
	// For more series than that, a ramp from dark to light through stops of viridis.
	ramp   = []color.NRGBA{{0x44, 0x01, 0x54, 0xff}, {0x3b, 0x52, 0x8b, 0xff}, {0x21, 0x91, 0x8c, 0xff}, {0x5e, 0xc9, 0x62, 0xff}, {0xc8, 0xd8, 0x20, 0xff}}
	dashes = [][]vg.Length{nil, {5, 1.5}, {1.5, 1.5}, {5, 1.5, 1.5, 1.5}, {9, 2}}
	// Each mark is a regular polygon: its corners, and the angle of the first.
	marks = []struct{ corners, turn, size float64 }{{24, 0, 2.9}, {4, 45, 2.9}, {3, 90, 3.4}, {4, 0, 3.2}, {3, 270, 3.4}, {5, 90, 2.9}}
)

type look struct {
	line  draw.LineStyle
	color color.NRGBA
	shape int
}

func (s Series) look(styles int) look {
	l := look{color: ink, shape: max(0, s.Style) % len(marks)}
	switch {
	case s.Style < 0:
	case styles <= len(palette):
		l.color = palette[s.Style]
	default:
		stop, share := math.Modf(float64(s.Style) / float64(styles) * float64(len(ramp)-1))
		from, to := ramp[int(stop)], ramp[int(stop)+1]
		mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
		l.color = color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
	}
	l.line = draw.LineStyle{Color: l.color, Width: 1.1}
	switch s.Kind {
	case Curve:
		l.line.Width, l.line.Dashes = 1.3, dashes[max(0, s.Style)%len(dashes)]
	case Reference:
		l.line.Width, l.line.Color = 4.5, color.NRGBA{l.color.R, l.color.G, l.color.B, 0x40}
	}
	return l
}

func (l look) mark(canvas draw.Canvas, at vg.Point, hollow bool) {
	shape := marks[l.shape]
	corners := make([]vg.Point, int(shape.corners)+1)
	for i := range corners {
		sin, cos := math.Sincos((shape.turn/360 + float64(i)/shape.corners) * 2 * math.Pi)
		corners[i] = at.Add(vg.Point{X: vg.Length(shape.size * cos), Y: vg.Length(shape.size * sin)})
	}
	if !hollow {
		canvas.FillPolygon(l.color, corners)
		return
	}
	canvas.FillPolygon(paper, corners)
	canvas.StrokeLines(draw.LineStyle{Color: l.color, Width: 0.9}, corners)
}

type plotter struct {
	Series
	look
	joined bool
}

// Plot implements [plot.Plotter].
func (p plotter) Plot(canvas draw.Canvas, drawn *plot.Plot) {
	toX, toY := drawn.Transforms(&canvas)
	at := func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(min(max(y, drawn.Y.Min), drawn.Y.Max))} }
	trace := func(value func(Point) float64) (line []vg.Point) {
		for _, point := range p.Points {
			line = append(line, at(point.X, value(point)))
		}
		return line
	}
	line := trace(func(point Point) float64 { return point.Y })
	if p.Kind == Curve && len(line) > 0 && !math.IsNaN(p.Points[0].Low) {
		band, high := trace(func(point Point) float64 { return point.Low }), trace(func(point Point) float64 { return point.High })
		for i := range high {
			band = append(band, high[len(high)-1-i])
		}
		canvas.FillPolygon(color.NRGBA{p.color.R, p.color.G, p.color.B, 0x2c}, band)
	}
	switch {
	case p.joined && len(line) > 1:
		canvas.StrokeLines(p.line, line)
	case p.Kind == Reference:
		for _, point := range line {
			canvas.StrokeLine2(p.line, point.X-12, point.Y, point.X+12, point.Y)
		}
	}
	for i := 0; p.Kind == Measured && i < len(line); i++ {
		if point := p.Points[i]; point.High > point.Low {
			low, high, bar := at(point.X, point.Low), at(point.X, point.High), draw.LineStyle{Color: p.color, Width: 0.7}
			canvas.StrokeLines(bar, []vg.Point{low, high}, []vg.Point{{X: low.X - 2, Y: low.Y}, {X: low.X + 2, Y: low.Y}},
				[]vg.Point{{X: high.X - 2, Y: high.Y}, {X: high.X + 2, Y: high.Y}})
		}
		p.mark(canvas, line[i], p.Points[i].Hollow)
	}
}

type grid struct{}

// Plot implements [plot.Plotter].
func (grid) Plot(canvas draw.Canvas, drawn *plot.Plot) {
	_, toY := drawn.Transforms(&canvas)
	for _, tick := range drawn.Y.Tick.Marker.Ticks(drawn.Y.Min, drawn.Y.Max) {
		if y := toY(tick.Value); tick.Label != "" {
			canvas.StrokeLine2(draw.LineStyle{Color: gridInk, Width: 0.5}, canvas.Min.X, y, canvas.Max.X, y)
		}
	}
}
