package stats

import (
	"fmt"
	"math"
	"testing"

	"github.com/rewire/rewire/sim"
)

func TestSummaryOfAKnownSample(t *testing.T) {
	// With 4 degrees of freedom, t is 2.776.
	s := Summarise([]float64{5, 1, 4, 2, 3})
	if got, want := fmt.Sprintf("%.4g", []float64{s.Mean, s.SD, s.Low, s.High, s.Min, s.P05, s.Median, s.P95, s.Max}), "[3 1.581 1.037 4.963 1 1.2 3 4.8 5]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if one := Summarise([]float64{7}); one.Mean != 7 || !math.IsNaN(one.SD) || !math.IsNaN(one.Low) {
		t.Errorf("one value: %+v", one)
	}
}

func TestBandIsTheExactMeanOfThinnedCurves(t *testing.T) {
	lengths, curves := []int{10, 700, 5001}, make([]sim.Curve, 3)
	value := func(run, rounds int) float64 { return float64(min(rounds, lengths[run])) / float64(lengths[run]) }
	for run, length := range lengths {
		for rounds := range length + 1 {
			curves[run].Add(rounds, value(run, rounds))
		}
	}
	steps, _ := Band(curves, 5001)
	if len(steps) > sim.MaxCurvePoints || steps[0].Rounds != 0 || steps[len(steps)-1].Rounds != 5001 {
		t.Fatalf("%d steps, from %v to %v", len(steps), steps[0], steps[len(steps)-1])
	}
	for _, step := range steps {
		if want := (value(0, step.Rounds) + value(1, step.Rounds) + value(2, step.Rounds)) / 3; math.Abs(step.Mean-want) > 1e-12 {
			t.Errorf("round %d: %v, want %v", step.Rounds, step.Mean, want)
		}
	}
}
