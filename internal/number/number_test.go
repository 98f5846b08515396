package number

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
)

func compute(text string) (float64, error) {
	expression, err := Parse(text, func(t time.Duration) (float64, error) { return float64(t.Milliseconds()), nil })
	if err != nil {
		return 0, err
	}
	return expression.Evaluate(func(name string) (float64, error) {
		if x, ok := map[string]float64{"n": 1000, "k": 3, "faults.0.at": 7, "log2s": 2}[name]; ok {
			return x, nil
		}
		return 0, errors.New("unknown " + name)
	})
}

func TestExpressionsRoundDown(t *testing.T) {
	for text, want := range map[string]string{
		"2*n*k": "6000", "n/k": "333", "2*k^2": "18", "-k+1": "-2", "log10(n)": "3", "ceil(log2(n))": "10", "0.29*100": "29", "10%*n": "100",
		"max(1, n/1e4)": "1", "1_000/k": "333", "faults[0].at+1": "8", "k*1.5s + 1m30s": "94500", "log2s*2": "4",
		"n/0": "no finite value", "now()": "cannot compute", "m": "unknown m", "1,000": "has a comma", "2n": "not a number or an expression", "2^64": "too large",
	} {
		x, err := compute(text)
		whole, floorErr := Floor(x)
		got := fmt.Sprint(whole)
		if err = errors.Join(err, floorErr); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestLiteralsAreExact(t *testing.T) {
	for text, want := range map[string]int{"1e6": 1e6, "1_000": 1000, "200%": 2, "4.0": 4, "9007199254740993": 1<<53 + 1} {
		if got, err := Int(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"2.7", "010", "1e30", "", "0x10", "1e-1"} {
		if got, err := Int(text); err == nil {
			t.Errorf("%s: got %d", text, got)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, text := range []string{"2*n*k", "10%", "1h30m/k", "min(1,2)", "1e999", "1_.e1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if x, err := compute(text); err == nil && (math.IsNaN(x) || math.IsInf(x, 0)) {
			t.Errorf("%q came to %v", text, x)
		}
		if whole, err := Int(text); err == nil {
			if x, _ := Float(text); x != float64(whole) {
				t.Errorf("%q is both %d and %v", text, whole, x)
			}
		}
	})
}
