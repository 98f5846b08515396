package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/rewire/rewire/internal/number"
)

// apply sets an axis to hold the values and, where it can, their bounds. A
// horizontal one is about length long.
func (a Axis) apply(axis *plot.Axis, values, bounds []float64, length vg.Length, horizontal bool) {
	axis.Padding, axis.Tick.Label.Font = 0, textStyle(smallSize).Font
	axis.Tick.Length, axis.Width = 3, 0.6
	if a.Categories != nil {
		a.applyCategories(axis, length)
		return
	}
	if len(values) == 0 {
		axis.Min, axis.Max, axis.Tick.Marker = 0, 1, plot.ConstantTicks{}
		return
	}
	log := a.Log && slices.Min(values) > 0
	low, high, nonNegative := slices.Min(values), slices.Max(values), slices.Min(values) >= 0
	for _, bound := range bounds {
		// An interval that reaches down to nothing must not flatten the rest of a log axis.
		if !math.IsNaN(bound) && (!log || bound > slices.Min(values)/4) {
			low, high = min(low, bound), max(high, bound)
		}
	}
	var ticks []plot.Tick
	if log {
		pad := math.Pow(max(high/low, 4), 0.04)
		if high/low < 1.2 {
			pad = 1.5
		}
		axis.Scale, axis.Min, axis.Max = plot.LogScale{}, low/pad, high*pad
		ticks = logTicks(axis.Min, axis.Max)
	} else {
		if nonNegative && (a.FromZero || low < 0) {
			low = 0
		}
		if high-low <= 1e-9*math.Abs(high) {
			spread := max(1, math.Abs(high)/10)
			if high += spread; low != 0 {
				low -= spread
			}
		}
		axis.Min, axis.Max = low-0.03*(high-low), high+0.04*(high-low)
		ticks = linearTicks(axis.Min, axis.Max, !slices.ContainsFunc(values, func(x float64) bool { return x != math.Floor(x) }))
	}
	if horizontal {
		if own := ownTicks(values); log && fit(axis, own, length) {
			ticks = own
		}
		for !fit(axis, ticks, length) && len(ticks) > 2 {
			ticks = thin(ticks)
		}
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
}

func (a Axis) applyCategories(axis *plot.Axis, length vg.Length) {
	axis.Min, axis.Max = -0.5, float64(len(a.Categories))-0.5
	ticks := make([]plot.Tick, len(a.Categories))
	for i, name := range a.Categories {
		ticks[i] = plot.Tick{Value: float64(i), Label: shorten(name, textStyle(smallSize), 100)}
	}
	if !fit(axis, ticks, length) {
		axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = math.Pi/5, text.XRight, text.YCenter
		for vg.Length(len(ticks))*14 > length && len(ticks) > 2 {
			ticks = thin(ticks)
		}
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
}

// ownTicks marks the values themselves, which suits a sweep such as 16, 32, 64.
func ownTicks(values []float64) (ticks []plot.Tick) {
	for _, x := range slices.Compact(slices.Sorted(slices.Values(values))) {
		ticks = append(ticks, tick(x))
	}
	return ticks
}

func fit(axis *plot.Axis, ticks []plot.Tick, length vg.Length) bool {
	style, end := textStyle(smallSize), vg.Length(math.Inf(-1))
	for _, t := range ticks {
		centre, half := vg.Length(axis.Norm(t.Value))*length, style.Width(t.Label)/2+2
		if centre-half < end {
			return false
		}
		end = centre + half
	}
	return true
}

func thin(ticks []plot.Tick) (kept []plot.Tick) {
	for i := 0; i < len(ticks); i += 2 {
		kept = append(kept, ticks[i])
	}
	return kept
}

func linearTicks(low, high float64, whole bool) (ticks []plot.Tick) {
	step := math.Pow10(int(math.Floor(math.Log10((high - low) / 7))))
	for _, factor := range []float64{2, 2.5, 2} { // 1, 2, 5, 10
		if (high-low)/step > 7 {
			step *= factor
		}
	}
	if whole {
		step = max(step, 1)
	}
	for i := math.Ceil(low / step); i*step <= high; i++ {
		ticks = append(ticks, tick(i*step))
	}
	return ticks
}

// logTicks uses powers of ten where there are enough, and finer steps on a narrow axis.
func logTicks(low, high float64) (ticks []plot.Tick) {
	for _, multiples := range [][]float64{{1}, {1, 2, 5}, {1, 1.5, 2, 3, 4, 5, 7}} {
		ticks = nil
		for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
			for _, multiple := range multiples {
				if x := multiple * math.Pow10(power); x >= low && x <= high {
					ticks = append(ticks, tick(x))
				}
			}
		}
		for len(ticks) > 9 {
			ticks = thin(ticks)
		}
		if len(ticks) >= 3 {
			return ticks
		}
	}
	return linearTicks(low, high, false)
}

// tick labels a value, in thousands and millions where that is exact and shorter.
func tick(x float64) plot.Tick {
	label := number.Digits(x, 9)
	for i, suffix := range []string{"k", "M", "G", "T"} {
		if short := strconv.FormatFloat(x/math.Pow10(3*i+3), 'g', 9, 64); math.Abs(x) >= max(1e4, math.Pow10(3*i+3)) && len(short) < 5 {
			label = short + suffix
		}
	}
	return plot.Tick{Value: x, Label: strings.NewReplacer("e-0", "e−", "-", "−").Replace(label)}
}
