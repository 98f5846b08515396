package sim

import "math"

// MaxCurvePoints bounds the size of a [Curve].
const MaxCurvePoints = 256

// Curve is a quantity by rounds run, as a step function: a value holds until the
// next point. When it changes too often to keep, the stride doubles and changes
// move up to the next multiple of it. So the curve is exact at every multiple of
// Stride, and its last value is exact for the end of the run.
type Curve struct {
	Name   string    `json:"name"`
	Stride int       `json:"stride"`
	Rounds []int     `json:"rounds"`
	Values []float64 `json:"values"`
}

// Add records the value after so many rounds, which never decrease. It ignores what is not a number.
func (c *Curve) Add(rounds int, value float64) {
	if last := len(c.Values) - 1; last >= 0 && c.Values[last] == value || math.IsNaN(value) || math.IsInf(value, 0) {
		return
	}
	c.put(rounds, value)
	for len(c.Rounds) > MaxCurvePoints {
		c.Stride *= 2
		rounds, values := c.Rounds, c.Values
		c.Rounds, c.Values = rounds[:0], values[:0]
		for i := range rounds {
			c.put(rounds[i], values[i])
		}
	}
}

func (c *Curve) put(rounds int, value float64) {
	c.Stride = max(1, c.Stride)
	rounds = (rounds + c.Stride - 1) &^ (c.Stride - 1)
	if last := len(c.Rounds) - 1; last >= 0 && c.Rounds[last] == rounds {
		c.Values[last] = value
		return
	}
	c.Rounds, c.Values = append(c.Rounds, rounds), append(c.Values, value)
}
