package figure

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const swatchWidth = 24

type legendEntry struct {
	Series
	offset vg.Point
}

// legend flows the entries in rows below the panels, where they can cover nothing.
func (c Chart) legend(width vg.Length) (entries []legendEntry, height vg.Length) {
	style := textStyle(smallSize)
	var at vg.Point
	for _, reference := range []bool{false, true} {
		for _, panel := range c.Panels {
			for _, series := range panel.Series {
				series.Name = shorten(series.Name, style, width-swatchWidth)
				if series.Name == "" || (series.Kind == Reference) != reference {
					continue
				}
				if i := slices.IndexFunc(entries, func(e legendEntry) bool { return e.Name == series.Name }); i >= 0 {
					if entries[i].Style != series.Style {
						entries[i].Style = -1 // one formula, drawn for several series
					}
					continue
				}
				size := swatchWidth + style.Width(series.Name)
				if at.X > 0 && at.X+size > width {
					at = vg.Point{Y: at.Y - lineGap}
				}
				entries, height = append(entries, legendEntry{series, at}), lineGap-at.Y
				at.X += size + 2*margin
			}
		}
	}
	return entries, height
}

func (e legendEntry) draw(canvas draw.Canvas, origin vg.Point, styles int) {
	at, look := origin.Add(e.offset).Add(vg.Point{Y: -lineGap / 2}), e.look(styles)
	canvas.StrokeLine2(look.line, at.X, at.Y, at.X+swatchWidth-4, at.Y)
	if e.Kind == Measured {
		look.mark(canvas, at.Add(vg.Point{X: swatchWidth/2 - 2}), false)
	}
	style := textStyle(smallSize)
	style.YAlign = text.YCenter
	canvas.FillText(style, at.Add(vg.Point{X: swatchWidth, Y: 1}), e.Name)
}

func wrap(paragraph string, style text.Style, width vg.Length) (lines []string) {
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && style.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, shorten(word, style, width))
		}
	}
	return lines
}

// shorten cuts from the middle, since labels tend to differ at their ends.
func shorten(label string, style text.Style, width vg.Length) string {
	runes := []rune(strings.Join(strings.Fields(label), " "))
	label = string(runes)
	for keep := min(len(runes)/2, 200); keep > 0 && style.Width(label) > width; keep-- {
		label = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return label
}
