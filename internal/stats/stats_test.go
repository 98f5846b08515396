package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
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

func noisy(x []float64, trials int, noise float64, law func(n float64) float64, r *rand.Rand) (samples [][]float64) {
	for _, n := range x {
		sample := make([]float64, trials)
		for i := range sample {
			sample[i] = law(n) * (1 + noise*r.NormFloat64())
		}
		samples = append(samples, sample)
	}
	return samples
}

var sizes = []float64{16, 32, 64, 128, 256, 512, 1024}

func TestGrowRecoversKnownLaws(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for want, law := range map[string]func(float64) float64{
		"constant": func(float64) float64 { return 2 }, "log n": func(n float64) float64 { return 1.2 + 2.4*math.Log(n) },
		"n": func(n float64) float64 { return n - 1 }, "n log n": func(n float64) float64 { return 3 * n * math.Log(n) },
		"n^2": func(n float64) float64 { return 50 + n*n/4 }, "": func(n float64) float64 { return 1 / n },
	} {
		if got := Grow(sizes, noisy(sizes, 30, 0.05, law, r), UsualLaws(sizes)); got.Law != want || got.Rivals != nil {
			t.Errorf("want %q: %+v", want, got)
		}
	}
	narrow := []float64{100, 110, 120}
	if got := Grow(narrow, noisy(narrow, 10, 0.05, func(n float64) float64 { return n }, r), UsualLaws(narrow)); len(got.Rivals) == 0 {
		t.Errorf("so narrow a range cannot tell laws apart: %+v", got)
	}
}

func TestExponentIntervalsCover(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, trials := range []int{4, 20} {
		const repeats = 400
		covered := 0.0
		for range repeats {
			if got := Grow(sizes, noisy(sizes, trials, 0.2, func(n float64) float64 { return math.Pow(n, 1.5) }, r), UsualLaws(sizes)[:1]); got.Low <= 1.5 && 1.5 <= got.High {
				covered++
			}
		}
		if math.Abs(covered/repeats-0.95) > 4*math.Sqrt(0.95*0.05/repeats) {
			t.Errorf("with %d trials, %v of the 95%% intervals cover", trials, covered/repeats)
		}
	}
}
