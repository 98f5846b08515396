// Package figure draws charts that are fit for print: safe for colour-blind
// readers and in grey, with the legend clear of the data.
package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Chart is one or more panels that share a legend.
type Chart struct {
	Title, Note string
	Panels      []Panel
	SharedY     bool      // give all panels one vertical range
	Width       vg.Length // 0 for a width that suits the number of panels
}

// Panel is one pair of axes.
type Panel struct {
	Title  string
	X, Y   Axis
	Series []Series
}

// AddReference adds a reference line. One that several series share is drawn once, in grey.
func (p *Panel) AddReference(line Series) {
	twin := slices.IndexFunc(p.Series, func(s Series) bool {
		return s.Kind == Reference && s.Name == line.Name && slices.Equal(s.Points, line.Points)
	})
	if twin < 0 {
		p.Series = append(p.Series, line)
	} else {
		p.Series[twin].Style = -1
	}
}

// Axis describes an axis. With Categories, its values are indices into them.
type Axis struct {
	Label      string
	Log        bool // honoured only if every value is above zero
	FromZero   bool
	Categories []string
}

// Kind is a way to draw a series.
type Kind int

// Measured is marks with error bars; Curve is a line in a band; Reference is a broad
// pale line, which still shows where measurements lie exactly on it.
const (
	Measured Kind = iota
	Curve
	Reference
)

// Series is a row of points. Series with one name share a legend entry.
type Series struct {
	Name   string
	Kind   Kind
	Style  int // picks colour, mark and dashes; negative for black
	Points []Point
}

// Point is a value and its interval. Low and High may be NaN.
type Point struct {
	X, Y, Low, High float64
	Hollow          bool
}

const (
	textSize  = 9
	smallSize = 8
	margin    = 6
	lineGap   = 12
)

func textStyle(size vg.Length) text.Style {
	return text.Style{
		Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: plot.DefaultTextHandler, YAlign: text.YTop,
	}
}

// layout is where the parts of a chart go.
type layout struct {
	width, height, panelHeight vg.Length
	columns, rows              int
	title, note                []string
	legend                     []legendEntry
	legendHeight               vg.Length
}

func (c Chart) layout() layout {
	panels := max(1, len(c.Panels))
	l := layout{width: c.Width, columns: min(3, int(math.Ceil(math.Sqrt(float64(panels)))))}
	if panels == 3 {
		l.columns = 3
	} else if panels > 4 && panels%4 == 0 {
		l.columns = 4
	}
	if l.width == 0 {
		l.width = []vg.Length{1: 5, 2: 7, 3: 8.5, 4: 10}[l.columns] * vg.Inch
	}
	l.columns = max(1, min(l.columns, int(l.width/(1.9*vg.Inch))))
	l.rows = (panels + l.columns - 1) / l.columns
	l.panelHeight = max(1.8*vg.Inch, min(0.62*l.width, 0.78*l.width/vg.Length(l.columns)))
	l.title, l.note = wrap(c.Title, textStyle(textSize+1), l.width-2*margin), wrap(c.Note, textStyle(smallSize), l.width-2*margin)
	l.legend, l.legendHeight = c.legend(l.width - 2*margin)
	l.height = 3*margin + vg.Length(len(l.title)+len(l.note))*lineGap + l.legendHeight + vg.Length(l.rows)*l.panelHeight
	return l
}

func (c Chart) draw(canvas draw.Canvas, l layout) {
	canvas.SetColor(paper)
	canvas.Fill(canvas.Path())
	y := l.height - margin
	for _, line := range l.title {
		canvas.FillText(textStyle(textSize+1), vg.Point{X: margin, Y: y}, line)
		y -= lineGap
	}
	y -= margin
	styles, width := c.styleCount(), (l.width-2*margin)/vg.Length(l.columns)
	for i, panel := range c.Panels {
		corner := vg.Point{X: margin + vg.Length(i%l.columns)*width, Y: y - vg.Length(i/l.columns+1)*l.panelHeight}
		area := canvas
		area.Rectangle = vg.Rectangle{Min: corner.Add(vg.Point{Y: margin}), Max: corner.Add(vg.Point{X: width - margin, Y: l.panelHeight})}
		ranged := []Panel{panel}
		if c.SharedY {
			ranged = c.Panels
		}
		panel.draw(area, panel.plot(ranged, styles, width))
	}
	y -= vg.Length(l.rows) * l.panelHeight
	for _, entry := range l.legend {
		entry.draw(canvas, vg.Point{X: margin, Y: y}, styles)
	}
	y -= l.legendHeight
	note := textStyle(smallSize)
	note.Color = faintInk
	for _, line := range l.note {
		canvas.FillText(note, vg.Point{X: margin, Y: y - 2}, line)
		y -= lineGap
	}
}

func (c Chart) styleCount() (count int) {
	for _, panel := range c.Panels {
		for _, series := range panel.Series {
			count = max(count, series.Style+1)
		}
	}
	return count
}

// draw sets the axis labels itself: on a log axis, the library pads for them in the wrong place.
func (p Panel) draw(area draw.Canvas, drawn *plot.Plot) {
	inner := draw.Crop(area, lineGap+2, 0, lineGap+2, 0)
	drawn.Draw(inner)
	data, style := drawn.DataCanvas(inner), textStyle(textSize)
	style.XAlign = text.XCenter
	area.FillText(style, vg.Point{X: data.Center().X, Y: area.Min.Y + lineGap}, shorten(p.X.Label, style, area.Size().X))
	if !slices.ContainsFunc(p.Series, func(s Series) bool { return len(s.Points) > 0 }) {
		area.FillText(style, data.Center(), "no values")
	}
	label := shorten(p.Y.Label, style, area.Size().Y)
	style.Rotation = math.Pi / 2
	area.FillText(style, vg.Point{X: area.Min.X, Y: data.Center().Y}, label)
}

// plot builds the panel, with a vertical range that holds the ranged panels.
func (p Panel) plot(ranged []Panel, styles int, width vg.Length) *plot.Plot {
	var xs, ys, bounds []float64
	for _, series := range p.Series {
		for _, point := range series.Points {
			xs = append(xs, point.X)
		}
	}
	for _, panel := range ranged {
		for _, series := range panel.Series {
			for _, point := range series.Points {
				ys, bounds = append(ys, point.Y), append(bounds, point.Low, point.High)
			}
		}
	}
	drawn := plot.New()
	drawn.Title.Text, drawn.Title.Padding = shorten(p.Title, textStyle(textSize), width-2*margin), 3
	drawn.Title.TextStyle.Font = textStyle(textSize).Font
	p.X.apply(&drawn.X, xs, nil, width-50, true)
	p.Y.apply(&drawn.Y, ys, bounds, 0, false)
	drawn.Add(grid{})
	for _, kind := range []Kind{Curve, Reference, Measured} {
		for _, series := range p.Series {
			if series.Kind == kind {
				drawn.Add(plotter{series, series.look(styles), p.X.Categories == nil})
			}
		}
	}
	return drawn
}
