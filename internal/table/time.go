package table

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
)

// Second is the unit of the times read here, which are microseconds.
const Second = 1_000_000

var (
	datePattern = regexp.MustCompile(`^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:[.,]\d+)?)? ?(Z|UTC|[-+]\d\d(?::?\d\d)?)?)?$`)
	// IsClock matches a time of day, such as follows a date in a field of its own.
	IsClock = regexp.MustCompile(`^\d\d:\d\d(:\d\d([.,]\d+)?)?(Z|[-+]\d\d(:?\d\d)?)?$`).MatchString
	// IsLocalDate matches a date that is not year first, and so could be read in two ways.
	IsLocalDate = regexp.MustCompile(`^(\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?|\d\d?[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9} \d\d?,? \d{4})\b`).MatchString
)

// IsDate reports whether a cell is an ISO-style date, with or without a time of day.
func IsDate(cell string) bool { return len(cell) >= 10 && datePattern.MatchString(cell) }

// Time reads a number of the given unit, or an ISO-style date, which is in UTC unless it says otherwise.
func Time(cell []byte, unit time.Duration) (microseconds int64, err error) {
	x, whole := 0.0, len(cell) > 0 && len(cell) < 16
	for _, c := range cell {
		if whole = whole && c >= '0' && c <= '9'; !whole {
			break
		}
		x = x*10 + float64(c-'0')
	}
	if !whole {
		if text := string(cell); len(text) >= 10 && (text[4] == '-' || text[4] == '/') && text[7] == text[4] {
			return date(text)
		} else if x, err = Number(text); err != nil && IsLocalDate(text) {
			return 0, fmt.Errorf("the date %q could be read in more than one way; write dates as 2024-12-31 16:39:18", text)
		} else if err != nil {
			return 0, fmt.Errorf("not a time: %w", err)
		}
	}
	if x *= float64(unit) / float64(time.Microsecond); math.Abs(x) > 1e11*Second {
		return 0, fmt.Errorf("the time %s is over 3,000 years; if times are in milliseconds or less, set the time unit", cell)
	}
	return int64(math.Round(x)), nil
}

func date(text string) (int64, error) {
	t, err := time.Parse(time.DateTime, text)
	if err != nil {
		t, err = time.Parse(time.RFC3339, text)
	}
	if err == nil {
		return t.UnixMicro(), nil
	}
	if part := datePattern.FindStringSubmatch(text); part != nil {
		clock, zone := (part[4] + part[5] + "00:00:00"[min(8, len(part[4]+part[5])):]), strings.ReplaceAll(part[6], ":", "")
		if zone == "" || zone == "Z" || zone == "UTC" {
			zone = "+00"
		}
		if t, err = time.Parse("20060102 15:04:05 -0700", part[1]+part[2]+part[3]+" "+clock+" "+(zone + "00")[:5]); err == nil {
			return t.UnixMicro(), nil
		}
	}
	return 0, fmt.Errorf("%q is not a date such as 2024-12-31 16:39:18", text)
}
