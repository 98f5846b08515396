// Package stats summarises samples and fits laws to them.
package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Summary describes a sample. What the sample is too small to give is NaN.
type Summary struct {
	Count                      int
	Mean, SD                   float64
	Low, High                  float64 // Student's 95% interval for the mean
	Min, P05, Median, P95, Max float64
}

// Summarise describes a sample, which it sorts.
func Summarise(sample []float64) Summary {
	none := math.NaN()
	s := Summary{len(sample), none, none, none, none, none, none, none, none, none}
	if len(sample) == 0 {
		return s
	}
	slices.Sort(sample)
	s.Min, s.Max = sample[0], sample[len(sample)-1]
	s.P05, s.Median, s.P95 = quantile(sample, 0.05), quantile(sample, 0.5), quantile(sample, 0.95)
	switch {
	case len(sample) == 1:
		s.Mean = s.Min
	case s.Min == s.Max: // exactly, where sums would leave rounding error
		s.Mean, s.SD, s.Low, s.High = s.Min, 0, s.Min, s.Min
	default:
		s.Mean, s.SD = stat.MeanStdDev(sample, nil)
		margin := distuv.StudentsT{Sigma: 1, Nu: float64(len(sample) - 1)}.Quantile(0.975) * s.StandardError()
		s.Low, s.High = s.Mean-margin, s.Mean+margin
	}
	return s
}

// StandardError returns that of the mean.
func (s Summary) StandardError() float64 { return s.SD / math.Sqrt(float64(s.Count)) }

// quantile interpolates in a sorted sample as R and NumPy do by default. gonum has only other definitions.
func quantile(sorted []float64, p float64) float64 {
	whole, fraction := math.Modf(p * float64(len(sorted)-1))
	low := sorted[int(whole)]
	if fraction == 0 {
		return low
	}
	return low + float64(fraction*(sorted[int(whole)+1]-low))
}

// RateBound is the highest rate of a Poisson process that, with 95% confidence,
// could have shown no event in the given exposure.
func RateBound(exposure float64) float64 { return -math.Log(0.05) / exposure }
