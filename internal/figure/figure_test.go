package figure

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func svg(t *testing.T, panel Panel) string {
	var text bytes.Buffer
	if err := (Chart{Panels: []Panel{panel}}).Write(&text, "svg"); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestAwkwardDataIsDrawnWithinThePage(t *testing.T) {
	value := rapid.SampledFrom([]float64{0, 0, 1, 1, 16, 64, -3, 1e-9, 1e12, 0.1 + 0.2})
	rapid.Check(t, func(r *rapid.T) {
		panel := Panel{X: Axis{Log: rapid.Bool().Draw(r, "log x")}, Y: Axis{Log: rapid.Bool().Draw(r, "log y"), FromZero: rapid.Bool().Draw(r, "from zero")}}
		for style := range rapid.SampledFrom([]int{0, 1, 2, 30}).Draw(r, "series") {
			series := Series{Name: fmt.Sprint(style), Style: style, Kind: Kind(rapid.IntRange(0, 2).Draw(r, "kind"))}
			for _, x := range rapid.SliceOfN(value, 0, 3).Draw(r, "xs") {
				y, margin := value.Draw(r, "y"), rapid.SampledFrom([]float64{0, 2}).Draw(r, "margin")
				series.Points = append(series.Points, Point{X: x, Y: y, Low: y - margin, High: y + margin})
			}
			panel.Series = append(panel.Series, series)
		}
		if text := svg(t, panel); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			r.Fatal("a coordinate is not a number")
		}
	})
}

func TestAnEmptyPanelSaysSo(t *testing.T) {
	if !strings.Contains(svg(t, Panel{Series: []Series{{}}}), "no values") {
		t.Error("it does not")
	}
}

func TestANarrowLogAxisHasTicks(t *testing.T) {
	var labels []string
	for _, tick := range logTicks(16, 64) {
		labels = append(labels, tick.Label)
	}
	if !slices.Equal(labels, []string{"20", "30", "40", "50"}) {
		t.Error(labels)
	}
}

func TestEveryFormatTakesAPointWithoutAnInterval(t *testing.T) {
	chart := Chart{Title: "α", Panels: []Panel{{Series: []Series{{Points: []Point{{X: 1, Y: 1, Low: math.NaN(), High: math.NaN()}}}}}}}
	for _, format := range Formats {
		if err := chart.Write(io.Discard, format); err != nil {
			t.Errorf("%s: %v", format, err)
		}
	}
}
