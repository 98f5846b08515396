package stats

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/rewire/rewire/sim"
)

// Step is the curves of many runs after so many rounds. It holds until the next step.
type Step struct {
	Rounds         int
	Mean, P05, P95 float64
}

// Band merges curves up to the end of the longest run, at multiples of a stride
// where each of them is exact. A run that has ended keeps its last value.
func Band(curves []sim.Curve, end int) (steps []Step, stride int) {
	curves = slices.DeleteFunc(slices.Clone(curves), func(c sim.Curve) bool { return len(c.Rounds) == 0 })
	if len(curves) == 0 {
		return nil, 1
	}
	stride, rounds := 1, []int{0, end}
	for _, curve := range curves {
		stride, rounds = max(stride, curve.Stride), append(rounds, curve.Rounds...)
	}
	slices.Sort(rounds)
	for ; ; stride *= 2 {
		for i, r := range rounds {
			rounds[i] = min(end, (r+stride-1)/stride*stride)
		}
		if rounds = slices.Compact(rounds); len(rounds) <= sim.MaxCurvePoints {
			break
		}
	}
	steps, cursors, values := make([]Step, len(rounds)), make([]int, len(curves)), make([]float64, len(curves))
	for i, r := range rounds {
		for c, curve := range curves {
			for cursors[c]+1 < len(curve.Rounds) && (curve.Rounds[cursors[c]+1] <= r || r == end) {
				cursors[c]++
			}
			values[c] = curve.Values[cursors[c]]
		}
		slices.Sort(values)
		steps[i] = Step{r, stat.Mean(values, nil), quantile(values, 0.05), quantile(values, 0.95)}
	}
	return steps, stride
}
