package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/rewire/rewire/sim"
)

// Law is a candidate for y = a + b·f(x), given by f at each x.
type Law struct {
	Name   string
	Values []float64
}

// UsualLaws returns log n, n, n log n and n^2, for n at each x.
func UsualLaws(x []float64) []Law {
	laws := []Law{{Name: "log n"}, {Name: "n"}, {Name: "n log n"}, {Name: "n^2"}}
	for _, n := range x {
		for i, value := range []float64{math.Log(n), n, n * math.Log(n), n * n} {
			laws[i].Values = append(laws[i].Values, value)
		}
	}
	return laws
}

// Constant is the law of a metric that does not measurably change.
const Constant = "constant"

// Growth is how a metric grows.
type Growth struct {
	Exponent, Low, High float64 // the log-log slope of the means, and its 95% interval

	Law       string   // the best; "" if no rising law describes the data
	A, B      float64  // in y = a + b·f
	Deviation float64  // of the means from it, as a root mean square share
	Rivals    []string // that the data cannot tell from it
}

const (
	resamples = 400
	// flatExponent is a slope too small to call growth, however precisely it is known.
	flatExponent = 0.01
	// A law is ruled out if it fits clearly worse, and in nearly every resample.
	clearlyWorse, nearlyAlways = 2.0, 0.95
	// poorFit is a deviation above which not even the best law is named.
	poorFit = 0.25
)

// Grow fits samples, one for each x. There must be three or more, with positive means.
// Trial i of every sample may share a seed, so equal samples are resampled together.
func Grow(x []float64, samples [][]float64, laws []Law) Growth {
	logX, means := make([]float64, len(x)), make([]float64, len(x))
	for i := range x {
		logX[i], means[i] = math.Log(x[i]), stat.Mean(samples[i], nil)
	}
	g := Growth{Exponent: slope(logX, means), Low: math.NaN(), High: math.NaN()}
	deviations, best := make([]float64, len(laws)), 0
	for i, law := range laws {
		// A later law wins only by a margin, so that a user's form does not displace its own twin.
		if _, _, deviations[i] = fitLaw(law, means); deviations[i] < deviations[best]-1e-9 {
			best = i
		}
	}

	trials := len(slices.MinFunc(samples, func(a, b []float64) int { return len(a) - len(b) }))
	var slopes []float64
	upsets := make([]int, len(laws))
	for draw := sim.Rand(0); trials > 1 && draw < resamples; draw++ {
		again := resampleMeans(samples, draw.Fork(0))
		if s := slope(logX, again); !math.IsNaN(s) && !math.IsInf(s, 0) {
			slopes = append(slopes, s)
		}
		_, _, bar := fitLaw(laws[best], again)
		for i, law := range laws {
			if _, _, deviation := fitLaw(law, again); deviation < bar-1e-9 {
				upsets[i]++
			}
		}
	}
	if len(slopes) > 1 {
		// With few trials the plain bootstrap is too narrow. The two outer points carry most of the slope.
		m := float64(trials)
		margin := stat.StdDev(slopes, nil) * math.Sqrt(m/(m-1)) * distuv.StudentsT{Sigma: 1, Nu: 2 * (m - 1)}.Quantile(0.975)
		g.Low, g.High = g.Exponent-margin, g.Exponent+margin
	}

	if math.Abs(g.Exponent) < flatExponent || g.Low < 0 && g.High > 0 {
		g.Law, g.A = Constant, stat.Mean(means, nil)
		g.Deviation = stat.PopStdDev(means, nil) / g.A
		if g.High > 10*flatExponent {
			g.Rivals = []string{laws[0].Name}
		}
		return g
	}
	if g.A, g.B, g.Deviation = fitLaw(laws[best], means); g.Deviation > poorFit {
		return Growth{Exponent: g.Exponent, Low: g.Low, High: g.High, A: math.NaN(), B: math.NaN(), Deviation: math.NaN()}
	}
	g.Law = laws[best].Name
	for i, law := range laws {
		if i != best && (deviations[i] <= clearlyWorse*g.Deviation+1e-9 || float64(upsets[i]) > (1-nearlyAlways)*resamples) {
			g.Rivals = append(g.Rivals, law.Name)
		}
	}
	return g
}

func slope(logX, means []float64) float64 {
	logY := make([]float64, len(means))
	for i, mean := range means {
		logY[i] = math.Log(mean)
	}
	_, beta := stat.LinearRegression(logX, logY, nil, false)
	return beta
}

// fitLaw minimises relative error, so that the largest point does not decide alone. A law must rise to fit.
func fitLaw(law Law, means []float64) (a, b, deviation float64) {
	weights, total := make([]float64, len(means)), 0.0
	for i, mean := range means {
		weights[i] = 1 / (mean * mean)
		total += weights[i]
	}
	for i := range weights { // gonum takes weights for counts, whose sum must exceed 1
		weights[i] *= float64(len(means)) / total
	}
	if a, b = stat.LinearRegression(law.Values, means, weights, false); !(b > 0) {
		return a, b, math.Inf(1)
	}
	for i, mean := range means {
		miss := (a+b*law.Values[i])/mean - 1
		deviation += miss * miss
	}
	return a, b, math.Sqrt(deviation / float64(len(means)))
}

func resampleMeans(samples [][]float64, stream sim.Rand) []float64 {
	means := make([]float64, len(samples))
	for i, sample := range samples {
		r := stream.Fork(len(sample))
		for range sample {
			means[i] += sample[r.IntN(len(sample))]
		}
		means[i] /= float64(len(sample))
	}
	return means
}
