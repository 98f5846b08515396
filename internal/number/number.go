// Package number reads and writes numbers, times and arithmetic as users type
// them, the same in scenarios and in flags.
package number

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const digits = `(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d{1,3})?`

var (
	literalPattern = regexp.MustCompile(`^([-+]?` + digits + `) ?(%?)$`)
	leadingZero    = regexp.MustCompile(`^[-+]?0\d`)
)

// IsLiteral reports whether text is a plain number, such as 12, 0.5, 1e6, 1_000 or 10%.
func IsLiteral(text string) bool { return len(text) < 400 && literalPattern.MatchString(text) }

func exact(text string) (*big.Rat, error) {
	if !IsLiteral(text) {
		return nil, fmt.Errorf("%q is not a number", text)
	}
	if leadingZero.MatchString(text) {
		return nil, fmt.Errorf("%s has a leading zero, which could mean octal or a split 1,000; write numbers as 10 or 1_000", text)
	}
	match := literalPattern.FindStringSubmatch(text)
	number, _ := new(big.Rat).SetString(strings.ReplaceAll(match[1], "_", ""))
	if match[2] == "%" {
		number.Quo(number, big.NewRat(100, 1))
	}
	return number, nil
}

// Int reads a literal whole number.
func Int(text string) (int, error) {
	number, err := exact(text)
	switch {
	case err != nil:
		return 0, err
	case !number.IsInt():
		return 0, fmt.Errorf("must be a whole number, not %s", text)
	case !number.Num().IsInt64():
		return 0, fmt.Errorf("%s is too large", text)
	}
	return int(number.Num().Int64()), nil
}

// Float reads a literal number.
func Float(text string) (float64, error) {
	number, err := exact(text)
	if err != nil {
		return 0, err
	}
	float, _ := number.Float64()
	if math.IsInf(float, 0) {
		return 0, fmt.Errorf("%s is too large", text)
	}
	return float, nil
}

const unitNames = `ns|us|µs|μs|ms|sec|s|min|m|h|d`

var (
	timePart    = regexp.MustCompile(`(` + digits + `) ?(` + unitNames + `)`)
	timePattern = regexp.MustCompile(`^-?(?:` + timePart.String() + ` ?)+$`)
	units       = map[string]time.Duration{
		"ns": time.Nanosecond, "us": time.Microsecond, "µs": time.Microsecond, "μs": time.Microsecond, "ms": time.Millisecond,
		"s": time.Second, "sec": time.Second, "m": time.Minute, "min": time.Minute, "h": time.Hour, "d": 24 * time.Hour,
	}
)

// IsTime reports whether text is a time, such as 200ms, 1.5 s or 1h30m.
func IsTime(text string) bool { return timePattern.MatchString(text) }

// Time reads a time.
func Time(text string) (time.Duration, error) {
	if !IsTime(text) {
		return 0, fmt.Errorf("%q is not a time; give a number and a unit, as in 200ms or 30s", text)
	}
	total := 0.0
	for _, part := range timePart.FindAllStringSubmatch(text, -1) {
		count, _ := strconv.ParseFloat(strings.ReplaceAll(part[1], "_", ""), 64)
		total += count * float64(units[part[2]])
	}
	if text[0] == '-' {
		total = -total
	}
	nanoseconds, err := Floor(math.Round(total))
	return time.Duration(nanoseconds), err
}

// Floor rounds down, but not past a whole number that only floating-point error fell short of.
func Floor(x float64) (int, error) {
	if math.Abs(x) > 1<<62 {
		return 0, errors.New("the value is too large")
	}
	return int(math.Floor(snap(x))), nil
}

func snap(x float64) float64 {
	if nearest := math.Round(x); math.Abs(x-nearest) <= 1e-14*max(1, math.Abs(x)) {
		return nearest
	}
	return x
}

// Format writes a number with up to ten significant digits, whole numbers in
// full, and nothing for no number.
func Format(x float64) string { return Digits(x, 10) }

// Digits is like Format, with a given number of significant digits.
func Digits(x float64, significant int) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return ""
	case x == 0:
		return "0"
	case size >= math.Pow10(significant) && size < 1e18:
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', significant, 64)
}
