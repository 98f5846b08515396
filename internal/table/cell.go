package table

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	decimalComma   = regexp.MustCompile(`^-?\d+,\d+$`)
	maybeThousands = regexp.MustCompile(`^-?[1-9]\d{0,2},\d{3}$`)
)

// Number reads a finite number, with a decimal point or, where that is not in doubt, a decimal comma.
func Number(cell string) (float64, error) {
	text := cell
	if strings.Contains(cell, ",") && decimalComma.MatchString(cell) {
		if maybeThousands.MatchString(cell) {
			return 0, fmt.Errorf("the comma in %s could mean thousands or decimals; save numbers with a decimal point and no grouping", cell)
		}
		text = strings.Replace(cell, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%q is not a number", cell)
	}
	return x, nil
}

// IsMissing reports whether a cell is one of the usual ways to write no value.
func IsMissing(cell string) bool {
	return slices.Contains([]string{"", "-", "na", "n/a", "#n/a", "nan", "null"}, strings.ToLower(cell))
}

// IsError reports whether text begins with a spreadsheet's error value, or an infinity.
var IsError = regexp.MustCompile(`^(#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)|(?i:-?inf(inity)?)$)`).Match

type lineError struct {
	line int
	text string
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %s", e.line, e.text) }

// ErrorAt returns an error about one line of a file.
func ErrorAt(line int, format string, args ...any) error {
	return &lineError{line, fmt.Sprintf(format, args...)}
}

// Errorf returns an error about the current row.
func (r *Reader) Errorf(format string, args ...any) error { return ErrorAt(r.Line, format, args...) }

// Describe puts a file's name on an error from reading it, as NAME:LINE where there is a line.
func Describe(name string, err error) string {
	if at, ok := errors.AsType[*lineError](err); ok {
		return fmt.Sprintf("%s:%d: %s", name, at.line, at.text)
	}
	return fmt.Sprintf("%s: %v", name, err)
}
